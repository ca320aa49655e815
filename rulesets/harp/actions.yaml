# yaml-language-server: $schema=../../schemas/part.schema.json
functions:
  is_bolt: {inputs: {weapon: {row_of: weapons}}, is: weapon.group.key == 'bolts'}
  is_loaded: {inputs: {who: combatant, weapon: {row_of: weapons}}, is: weapon.reload == 0 or who.reload_left == 0}
  plural: {inputs: {n: int}, is: ('' if n == 1 else 's')}
  total_stun:
    inputs: {before: int, more: int}
    is: before + more if before == 0 or stuns_add_up else max(before, more)

actions:
  attack:
    about: Strike or shoot at a foe. One roll decides both whether it hits and how bad the wound is.
    inputs:
      attacker: combatant
      target: combatant
      modifier: {type: int, default: 0, about: "Added to OB, for flanking and the like."}
      cover: {type: int, default: 0, about: Added to the target's DB.}
      weapon: {row_of: weapons, default_from: attacker.weapon, about: Another weapon is used with the same OB.}
    outputs: {total: int, hit: bool, critical: {type: int, default: 0}, hits: {type: int, default: 0}, fumble: bool}
    explain: [first_roll, rerolls, roll, total, mishap, critical]
    steps:
      - say: "{attacker} attacks {target} with a {weapon}"
      - {call: must_be_able, with: {who: attacker}}
      - require: is_loaded(attacker, weapon)
        otherwise: "{attacker} must reload first (rounds left: {attacker.reload_left})."
      - {when: weapon.reload > 0, set: {attacker.reload_left: weapon.reload}}
      - id: roll
        roll: {first_roll: 1d100}
        first_of: open_ended_dice
        modifiers: {bonus: attack_modifiers}
        ask: to hit {target}
      - let: {roll: first_roll}
      - id: open_ended
        if: first_roll >= open_ended_from
        then:
          - say: The roll is open-ended.
          - {roll: {rerolls: open_ended_dice}, ask: to add to the attack}
          - let: {roll: first_roll + rerolls}
      - id: total
        let:
          total: roll + (attacker.spell_ob if is_bolt(weapon) else attacker.ob) + bonus + modifier - target.db - cover
      - {id: hit, let: {fumble: first_roll <= weapon.group.fumble, hit: total >= lowest_hit and not fumble}}
      - {id: miss, when: not hit and not fumble, say: It misses.}
      - id: fumble
        if: fumble
        then:
          - say: "{attacker} fumbles."
          - {roll: {mishap: 1d100}, ask: on the fumble table}
          - {call: wound, with: {target: attacker, table: fumbles, result: mishap}}
          - {emit: fumbled, to: attacker, pass: [target]}
      - id: wound
        if: hit
        then:
          - id: size
            let:
              size: weapon.size.modifier
              critical: total if size == 0 else total + size
              cap: lifted_cap if first_roll >= cap_lifted_from else weapon.size.cap
          - {when: critical > weapon.size.cap and cap > weapon.size.cap, say: "A first roll of {first_roll} lifts the cap."}
          - {id: cap, if: critical > cap, then: [{say: "The result is capped at {cap}."}, {let: {critical: cap}}]}
          - {call: wound, with: {table: weapon.table, result: critical}, pass: [target], as: dealt}
          - let: {hits: dealt.hits}
          - {when: hits > 0, emit: critically_hit, to: target, with: {by: attacker, critical_result: critical}}

  wound:
    about: Suffer one result from a critical table. By itself, it serves for a fall or a trap.
    inputs:
      target: combatant
      table: {table_like: slash, default: impact}
      result: {type: int, about: The number to look up.}
    outputs: [hits]
    explain: [wound]
    steps:
      - {id: look_up, let: {wound: "table[result]"}}
      - {id: hits, let: {hits: wound.hits}}
      - {call: lose_hits, with: {who: target, damage: hits}, as: lost}
      - let: {spared: hits > 0 and lost.damage == 0, hits: lost.damage}
      - say: "{'It does no harm.' if spared else wound.text}"
      - if: not spared
        then:
          - {id: stun, when: wound.stun > 0, set: {target.stun: "total_stun(target.stun, wound.stun)"}}
          - id: lasting_harm
            set:
              target.bleeding: target.bleeding + wound.bleeding
              target.worst_bleeding: max(target.worst_bleeding, target.bleeding)
              target.penalty: target.penalty - abs(wound.penalty)
              target.organs_harmed: target.organs_harmed or wound.organs
              target.rested_to: null
          - id: death
            if: wound.dies_in > 0 and not target.conditions.dead
            then:
              - when: not target.conditions.dying or target.rounds_to_live == null or wound.dies_in < target.rounds_to_live
                set: {target.rounds_to_live: wound.dies_in}
              - {when: not target.conditions.dying, apply: dying, to: target}
              - say: "Unless healed, {target} dies in {target.rounds_to_live} round{plural(target.rounds_to_live)}."
          - {run: wound, pass: [target]}

  lose_hits:
    about: Every loss of Hits comes through here, whether from a wound, from bleeding or by the referee's hand.
    internal: true
    inputs: {who: combatant, damage: int}
    outputs: [damage]
    explain: []
    steps:
      - if: damage > 0
        then:
          - {emit: about_to_be_harmed, to: who, pass: [damage], as: after}
          - let: {damage: "max(0, after.damage)"}
      - change: {who.hits: -damage}
      - {when: damage > 0, emit: harmed, to: who, pass: [damage]}

  parry:
    about: Move points from OB to DB for this round. A second parry replaces the first, and 0 drops it.
    inputs:
      who: combatant
      points: {type: int, min: 0, optional: true, about: "By default, the whole OB."}
    outputs: [ob, db]
    explain: []
    steps:
      - {call: must_be_able, with: {uses_turn: false}, pass: [who]}
      - {remove: parrying, from: who}
      - let:
          available: max(0, who.ob)
          moved: available if points == null else points
      - require: moved <= available
        otherwise: "{who} has only {available} OB to parry with."
      - say: "{who} parries with {moved} points of OB."
      - id: parry
        when: moved > 0
        apply: parrying
        to: who
        with: {points: moved, bonus: full_parry_bonus if moved == available else 0, for_one_round: true}
      - let: {ob: who.ob, db: who.db}

  reload:
    about: Spend a round on reloading a bow or a crossbow.
    inputs: {who: combatant}
    outputs: [ready]
    explain: []
    steps:
      - say: "{who} works at reloading"
      - {call: must_be_able, pass: [who]}
      - require: who.reload_left > 0
        otherwise: "{who} has nothing to reload."
      - change: {who.reload_left: -1}
      - let: {ready: who.reload_left == 0}
      - {when: ready, say: The weapon is loaded.}

  cast:
    about: Cast a spell, in one round. Armor raises its cost in Power Points.
    inputs:
      caster: combatant
      target: combatant
      spell: {from: caster.spells}
      modifier: {type: int, default: 0, about: Added to a bolt's OB.}
      cover: {type: int, default: 0, about: Added to the target's DB.}
    outputs: [cost]
    steps:
      - say: "{caster} casts {spell}"
      - {call: must_be_able, with: {who: caster}}
      - id: cost
        let:
          base: spell.cost
          armor: caster.armor.power_points
          cost: base + armor
      - require: cost <= caster.power_points
        otherwise: "{caster} needs {cost} Power Points and has {caster.power_points}."
      - change: {caster.power_points: -cost}
      - id: effect
        if: spell.bolt != null
        then:
          - {call: attack, with: {attacker: caster, weapon: spell.bolt}, pass: [target, modifier, cover]}
        else:
          - {call: heal, with: {hits: spell.heals}, pass: [target]}

  maneuver:
    about: Try any other skill with an open-ended roll, hampered by wounds and armor. The referee judges the total.
    basis: inferred
    inputs:
      who: combatant
      bonus: {type: int, default: 0, about: "The skill's whole bonus, with any modifier."}
      stat: {one_of: [agility, quickness, other], default: agility, about: Armor hampers the first two.}
    outputs: [total]
    steps:
      - say: "{who} tries a maneuver"
      - {call: must_be_able, pass: [who]}
      - {id: roll, roll: {roll: open_ended_dice}, ask: maneuver}
      - id: total
        let:
          total: roll + bonus + who.penalty + (0 if stat == 'other' else who.armor_penalty)
      - say: The total is {total}.

  must_be_able:
    about: Refuses an action to one who is dead, unconscious or stunned, and notes that anyone else has acted.
    internal: true
    inputs: {who: combatant, uses_turn: {type: bool, default: true}}
    steps:
      - require: not is_out(who)
        otherwise: "{who} is {'dead' if who.conditions.dead else 'unconscious'}."
      - id: stun
        require: not who.conditions.stunned
        otherwise: "{who} is stunned (rounds left: {who.stun})."
      - {when: uses_turn, set: {who.yet_to_act: false}}
