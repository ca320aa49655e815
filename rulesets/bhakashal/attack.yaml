# yaml-language-server: $schema=../../schemas/part.schema.json
# The attack only hands its optional inputs on. Their rules are in modifiers.yaml and pips.yaml.
actions:
  attack:
    about: One blow or shot. Roll the d20, then the damage dice if any are needed, then the rest.
    by: attacker
    inputs:
      attacker: combatant
      target: combatant
      weapon: {from: attacker.weapons}
      situation: {type: int, default: 0, about: Any other bonus or penalty to hit}
      off_hand: {type: bool, default: false, about: The weapon is in the off hand. A half hit is only a block}
      backstab: {type: bool, default: false, about: Doubles the base dice}
      rear: {type: bool, default_from: backstab, about: From behind}
      leaping: {type: bool, default: false}
      distance: {type: int, default: 0, min: 0, about: In feet. Only a missile minds}
      set_against_charge: {type: bool, default_from: "is_set(attacker, weapon, target)", about: Doubles the base dice}
      spend: {type: int, default: 0, min: 0, about: Pips to buy on the d20 with hit points}
    outputs:
      total: int
      result: {one_of: [miss, half, hit, critical]}
      damage: {type: int, default: 0, about: With that of any free attack that the blow earned}
    explain: [die, total, result, base, damage]
    steps:
      - say: "{attacker} attacks {target} {armed_with(weapon, off_hand)}"
      - {id: aim, call: take_aim, pass: [attacker, target, weapon, off_hand, leaping, distance], as: aim}
      - let: {aimed_at: target, target: aim.victim, weapon: aim.held}
      - id: bonuses
        let: {weapon_bonus: "to_hit_with(attacker, weapon)", damage_bonus: "damage_with(attacker, weapon)"}
      - id: die
        roll: {die: 1d20}
        modifiers: {bonus: attack_modifiers}
        ask: "to hit {target}{' with the ' + weapon.name if off_hand or weapon != attacker.main_weapon else ''}"
      - {id: spend, call: improve_attack, pass: [attacker, die, weapon, situation, distance, spend], as: bought}
      - id: total
        let:
          total: die + bought.pips + weapon_bonus + attacker.to_hit + situation + bonus + target.to_be_hit
            + weapon[target.armor] + target.ac
      - {id: result, let: {result: "attack_roll[total]"}}
      - let: {winded: attacker.deals_half, dice: weapon.large if target.size == 'large' else weapon.dice, base: 0}
      - {call: count_attack, pass: [attacker, target, weapon, off_hand, die], as: counted}
      - let: {weapon: counted.held, special: null, effect: null, free_attack: null}
      - let: {stopped: "stopped_blows(attacker, target, result, weapon, off_hand)"}
      - id: critical
        if: stopped == '' and (result == 'critical' or (result == 'hit' and weapon.on_hit != null))
        then:
          - {call: pick_critical, pass: [attacker, target, weapon, die, total, result], as: picked}
          - let: {special: picked.special, effect: picked.effect}
      - id: damage
        if: stopped == ''
        then:
          - let: {unrolled: special != null and special.highest_dice}
          - roll: {base: 0 if unrolled else dice}
            modifiers: {extra: damage_modifiers, times: damage_multipliers}
            ask: damage
          - {call: improve_damage, pass: [attacker, dice, base, unrolled], as: paid}
          - {let: {base: highest(dice) if unrolled else base + paid.pips}, quiet: true}
          - {id: doubling, when: times > 1, let: {base: base * times}}
          - {id: halving, when: result == 'half', let: {base: halved(base)}}
          - {if: winded, then: [{say: "{attacker} deals only half damage."}, {let: {base: halved(base)}}]}
          - id: damage_total
            let:
              damage: (highest(dice) if unrolled and base == highest(dice) else base)
                + damage_bonus + attacker.to_damage + extra + paid.off
      - id: combat_effect
        if: special != null or effect != null
        then:
          - call: run_critical
            pass: [attacker, target, special, effect, damage, base, weapon, dice, off_hand]
            as: ran
          - let: {damage: ran.dealt, free_attack: ran.free_attack}
      - id: wound
        if: stopped == ''
        then: [{call: land_blow, pass: [attacker, target, result, damage], as: blow}, {let: {damage: blow.dealt}}]
        else: [{say: "{stopped}"}]
      - {id: natural_1, when: die == 1, call: damage_weapon, with: {who: attacker}, pass: [weapon]}
      - {when: die == 1, emit: fumbled, to: attacker, pass: [target]}
      - {id: natural_20, when: die == 20, apply: damaged_armor, to: target}
      - id: free_attack
        if: free_attack != null and not target.down
        then:
          - call: attack
            with: {weapon: free_attack, off_hand: off_hand and free_attack == weapon}
            pass: [attacker, target, situation, rear, leaping, distance]
            as: free
          - let: {first_blow: damage, free_blow: free.damage, damage: first_blow + free_blow}

  # The attack's stages, in order
  take_aim:
    about: Refuses an attack that can't be made, and finds which weapon strikes whom.
    internal: true
    inputs:
      {attacker: combatant, target: combatant, weapon: {row_of: weapons}, off_hand: bool, leaping: bool, distance: int}
    outputs: [victim, held]
    explain: []
    steps:
      - {emit: about_to_attack, to: attacker}
      - let: {victim: target, held: "off_hand_twin(attacker, weapon) if off_hand else weapon"}
      - require: not attacker.stuck_weapons or held not in attacker.stuck_weapons
          or (off_hand and held in attacker.second_weapon)
        otherwise: "{attacker} must first get the {held} back, with recover_weapon."
      - require: not leaping or attacker.move > 0
        otherwise: "{attacker} can't walk, let alone leap."
      - id: in_the_way
        if: attacker.in_the_way != null and attacker.in_the_way != target and not is_out(attacker.in_the_way)
        then: [{let: {victim: attacker.in_the_way}}, {say: "{victim} is in the way."}]
      - id: range
        require: distance <= 0 or not held.ranges or range_band(held, distance) != 'too far'
        otherwise: "The {held} does not carry {distance} feet."

  count_attack:
    about: Uses up whatever lasted for this attack, before the blow can bring anything new.
    internal: true
    inputs: {attacker: combatant, target: combatant, weapon: {row_of: weapons}, off_hand: bool, die: int}
    outputs: [held]
    explain: []
    steps:
      - {when: "target.conditions.set_up and is_set_up_for(attacker, target)", remove: set_up, from: target}
      - {when: not attacker.conditions.has_acted, apply: has_acted, to: attacker, rounds: 0}
      - {emit: attack_made, to: attacker}
      - {emit: attacked, to: target}
      - let: {held: weapon}
      - about: A natural 1 harms this weapon alone, so it is marked before it can leave the hand.
        if: die == 1 and has_twin(attacker, weapon)
        then:
          - {call: mark_weapon, with: {who: attacker}, pass: [weapon, off_hand], as: marking}
          - let: {held: marking.marked}

  pick_critical:
    about: The attacker picks before the damage is rolled, because a Cleave needs no dice.
    internal: true
    inputs: {attacker: combatant, target: combatant, weapon: {row_of: weapons}, die: int, total: int, result: text}
    outputs:
      special: {row_of: weapon_criticals, optional: true}
      effect: {row_of: combat_effects, optional: true}
    explain: []
    steps:
      - id: critical
        if: result == 'critical'
        then:
          - choose: critical
            from: criticals_of(weapon)
            numbered_by: combat_effects[option].number if option in combat_effects else 0
            default: weapon.criticals[0].key if weapon.criticals else 'extra_damage'
            shows: [target, weapon, die, total]
            ask: which critical
          - if: critical in combat_effects
            then: [{let: {effect: "combat_effects[critical]"}}]
            else: [{let: {special: "weapon_criticals[critical]"}}]
      - id: on_hit
        if: result == 'hit' and weapon.on_hit != null
        then:
          - {choose: on_hit, from: "['wound', weapon.on_hit.key]", ask: "only wound, or {weapon.on_hit} too"}
          - {when: on_hit != 'wound', let: {effect: weapon.on_hit}}

  run_critical:
    about: Runs the row that was picked. It may change the damage, or earn a free attack.
    internal: true
    inputs:
      attacker: combatant
      target: combatant
      special: {row_of: weapon_criticals, optional: true}
      effect: {row_of: combat_effects, optional: true}
      damage: int
      base: int
      weapon: {row_of: weapons}
      dice: dice
      off_hand: bool
    outputs: {dealt: int, free_attack: {row_of: weapons, optional: true}}
    explain: []
    steps:
      - let: {dealt: damage, avoided: false}
      - id: weapon_critical
        if: special != null
        then:
          - {when: special.text != '' and not special.highest_dice, say: "{special.text}."}
          - {run: special, pass: [attacker, target, damage, weapon, dice, off_hand], as: after}
          - let: {dealt: after.damage}
      - id: avoid_effect
        if: effect != null and target.class.avoids_effects
        then:
          - say: "{target} may avoid the {effect}."
          - {call: save, with: {who: target}, as: save}
          - let: {avoided: save.saved}
      - id: combat_effect
        if: effect != null and not avoided
        then:
          - {when: effect.text != '', say: "{effect.text}."}
          - {run: effect, with: {damage: dealt}, pass: [attacker, target, base, weapon], as: outcome}
          - let: {dealt: outcome.damage, free_attack: outcome.free_attack}

  land_blow:
    about: Deals the damage of a blow that got through, and says how it came out.
    internal: true
    inputs: {attacker: combatant, target: combatant, result: text, damage: int}
    outputs: [dealt]
    explain: []
    steps:
      - let:
          dealt: least_damage if damage < 0 else damage
          blow: ('A hit' if result == 'hit' else 'A half hit' if result == 'half' else 'A critical hit')
      - if: dealt > 0
        then: [{call: wound, with: {who: target, damage: dealt}, pass: [blow], as: hurt}, {let: {dealt: hurt.taken}}]
        else: [{say: "{blow}, for no damage."}]
      - {when: result == 'critical', emit: critically_hit, to: target, with: {by: attacker}}

  wound:
    about: Takes damage off hit points. If they are not yet known, the referee rolls them first.
    inputs:
      who: combatant
      damage: {type: int, min: 1}
      spent: {type: bool, default: false, about: The hit points are paid for a roll and are not told as a wound}
      blow: {type: text, optional: true, about: "What to call it, such as 'A fall'"}
    outputs: [taken]
    explain: [hit_points]
    steps:
      - let: {taken: damage}
      - if: not spent
        then: [{emit: about_to_be_harmed, to: who, pass: [damage], as: after}, {let: {taken: after.damage}}]
      - if: taken <= 0
        then: [{say: "{who} takes no damage."}, {let: {taken: 0}}]
        else:
          - id: first_wound
            if: who.hp == null and who.max_hp == null
            then:
              - let: {dice: hit_dice(who)}
              - {roll: {hit_points: dice}, for: null, ask: "hit points of {who}"}
              - set: {who.max_hp: hit_points}
          - {when: who.max_hp == null, set: {who.max_hp: "max(who.hp, 1)"}}
          - {when: who.hp == null, set: {who.hp: who.max_hp}}
          - change: {who.hp: -taken}
          - {when: not spent and blow == null, say: "{who} takes {taken} damage.{if_minor(who)}"}
          - {when: not spent and blow != null, say: "{blow}, for {taken} damage.{if_minor(who)}"}
          - {when: who.down, say: "{who} is down."}
          - {when: not spent, emit: harmed, to: who, with: {damage: taken}}

  save:
    about: A save against breath, on 1d20 and half the level.
    inputs:
      who: combatant
      bonus: {type: int, default: 0}
    outputs: [saved]
    explain: [die, saved]
    steps:
      - say: "{who} tries a save against breath"
      - {roll: {die: 1d20}, ask: save against breath}
      - {call: improve_save, pass: [who, die, bonus], as: bought}
      - let: {half_level: who.level // 2}
      - {id: saved, let: {saved: die + bought.pips + half_level + bonus + who.to_save >= save_target}}
      - say: "The save {'succeeds' if saved else 'fails'}."
