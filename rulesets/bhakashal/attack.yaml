# yaml-language-server: $schema=../../schemas/part.schema.json
actions:
  attack:
    about: One blow or shot. The dice are the d20, then the damage dice if any are needed, then the rest.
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
      set_against_charge:
        type: bool
        about: Doubles the base dice. It is so by itself when a weapon that can be set is charged
        default_from: &is_set >-
          weapon.in_a_charge == 'set' and not attacker.conditions.charging
          and any([charge.target == attacker for charge in target.conditions.charging])
      spend: {type: int, default: 0, min: 0, about: Pips to buy on the d20 with hit points}
    outputs:
      total: int
      result: {one_of: [miss, half, hit, critical]}
      damage: {type: int, about: With that of any free attack that the blow earned}
    steps:
      - say: >-
          {attacker} attacks {target}
          {'unarmed' if weapon.key == 'unarmed' else 'with a ' + weapon.key}{' in the off hand' if off_hand else ''}
      - require: not attacker.conditions.broken_arm
        otherwise: "{attacker} can't fight with a broken arm."
      - require: not attacker.conditions.stunned
        otherwise: "{attacker} is stunned, and loses this action. Use lose_attack, or go on to the next turn."
      - require: weapon not in attacker.stuck_weapons or (off_hand and weapon in attacker.second_weapon)
        otherwise: "{attacker} must first get the {weapon} back, with recover_weapon."
      - require: not leaping or attacker.move > 0
        otherwise: "{attacker} can't walk, let alone leap."
      - id: in_the_way
        each: pushed
        in: "[it.by for it in attacker.conditions.obstructed if it.by != target and not is_out(it.by)]"
        do:
          - say: "{pushed} is in the way."
          - {let: {target: pushed, set_against_charge: *is_set}, quiet: true}

      # To hit
      - id: bonuses
        quiet: true
        let:
          per_level: attacker.class.hit_per_level
          is_listed: weapon.to_hit != null and weapon not in attacker.snatched
          weapon_bonus: >-
            floor(attacker.level * per_level)
            + (weapon.to_hit - floor(attacker.listed_level * per_level) if is_listed else weapon.plus)
          damage_bonus: weapon.plus if weapon in attacker.snatched else weapon.damage_bonus
          damaged_weapon: len([flaw for flaw in attacker.conditions.damaged_weapon if flaw.weapon == weapon])
          is_set_up: any([it.by.side == attacker.side and it.by != attacker for it in target.conditions.set_up])
          range: 0
      - id: defenses
        quiet: true
        let:
          guarding: not target.conditions.reeling
          held: target.main_weapon
          parry: >-
            held.parry if held.parry > 0 and guarding and weapon.kind != 'missile' and weapon.length < held.length
            and held not in target.stuck_weapons else 0
          off_hand_guard: dagger_guard if guarding and target.second_weapon else 0
      - id: range
        if: distance > 0 and weapon.ranges
        quiet: true
        then:
          - let: {bands_passed: "len([end for end in weapon.ranges if distance > end * feet_per_range])"}
          - require: bands_passed < 3
            otherwise: "A {weapon} does not carry {distance} feet."
          - let: {range: "range_penalty[['short', 'medium', 'long'][bands_passed]]"}
      - id: die
        roll: {die: 1d20}
      - let: {bought: 0}
      - id: spend
        if: spend > 0 or 'attack' in attacker.spends_on
        then:
          - quiet: true
            let: {to_buy_off: "damaged_weapon - min(attacker.to_hit, 0) - min(situation, 0) - min(range, 0)"}
          - {call: buy_pips, with: {who: attacker, room: 20 - die, wanted: spend}, pass: [to_buy_off], as: deal}
          - let: {bought: deal.pips}
      - id: total
        let:
          total: >-
            die + bought + weapon_bonus - damaged_weapon + attacker.to_hit
            + situation + range + (rear_bonus if rear else 0) + (leap_bonus if leaping else 0)
            + (set_up_bonus if is_set_up else 0) + target.to_be_hit
            + weapon[target.armor] + target.ac - off_hand_guard - parry
      - id: result
        let:
          result: attack_roll[total]
      - quiet: true
        let:
          blocks: off_hand and result in ['miss', 'half']
          winded: len(attacker.conditions.winded) > 0
          dice: weapon.large if target.size == 'large' else weapon.dice
          base: 0
          damage: 0
          special: null
          effect: null
          free_attack: null
      - {when: blocks, say: "The {weapon} only blocks."}
      - {when: is_set_up, remove: set_up, from: target, quiet: true}
      - {when: not attacker.conditions.has_acted, apply: has_acted, to: attacker, rounds: 0}
      - {emit: attack_made, to: attacker}
      - {emit: attacked, to: target}

      # The critical is chosen before the damage is rolled, because a Cleave needs no dice.
      - id: critical
        if: result == 'critical'
        then:
          - choose: critical
            from: >-
              [row.key for row in weapon.criticals]
              + [row.key for row in combat_effects if not (row.by_hand and weapon.kind == 'missile')]
            default: weapon.criticals[0].key if weapon.criticals else 'extra_damage'
            ask: Which critical?
          - if: critical in combat_effects
            quiet: true
            then: [{let: {effect: "combat_effects[critical]"}}]
            else: [{let: {special: "weapon_criticals[critical]"}}]
      - id: on_hit
        if: result == 'hit' and weapon.on_hit != null
        then:
          - {choose: on_hit, from: "['wound', weapon.on_hit.key]", ask: "Only wound, or use the weapon's effect too?"}
          - {when: on_hit != 'wound', let: {effect: weapon.on_hit}}

      # Damage
      - id: damage
        if: result != 'miss' and not blocks
        then:
          - {let: {unrolled: special != null and special.highest_dice, bought_off: 0}, quiet: true}
          - if: unrolled
            then:
              - {let: {base: highest(dice)}, quiet: true}
            else:
              - roll: {base: dice}
              - if: ('damage' in attacker.spends_on)
                then:
                  - call: buy_pips
                    with: {who: attacker, room: highest(dice) - base, to_buy_off: 0 - attacker.to_damage}
                    as: deal
                  - about: What buys off a penalty is not part of the base dice, so it is not halved or doubled.
                    let: {bought_off: deal.bought_off, base: base + deal.pips - bought_off}
          - id: doubling
            when: backstab or set_against_charge or (weapon.in_a_charge == 'mounted' and attacker.mounted)
            let: {doubled: base * 2, base: doubled}
          - id: halving
            when: result == 'half'
            let: {halved: (base + 1) // 2 if base % 2 == 1 and halves_round_up else base // 2, base: halved}
          - when: winded
            let:
              halved_by_wind: (base + 1) // 2 if base % 2 == 1 and halves_round_up else base // 2
              base: halved_by_wind
          - id: damage_total
            about: Naming highest(dice) again lets the explanation say where a Cleave's number came from.
            let:
              damage: >-
                (highest(dice) if unrolled and base == highest(dice) else base) + damage_bonus + attacker.to_damage
                + bought_off

      - id: weapon_critical
        if: special != null
        then:
          - {run: special, pass: [attacker, target, damage, weapon, dice, off_hand], as: after}
          - let: {damage: after.damage}
      - id: avoid_effect
        if: effect != null and target.class.avoids_effects
        then:
          - {call: save, with: {who: target}, as: save}
          - {when: save.saved, say: "{target} avoids the effect."}
          - {when: save.saved, let: {effect: null}}
      - id: combat_effect
        if: effect != null
        then:
          - {when: effect.text != '', say: "{effect.text}."}
          - {run: effect, pass: [attacker, target, damage, base, weapon], as: outcome}
          - let: {damage: outcome.damage, free_attack: outcome.free_attack}
      - {when: damage < 0, let: {damage: least_damage}}
      - id: wound
        when: damage > 0
        call: wound
        with: {who: target}
        pass: [damage]

      - id: natural_1
        if: die == 1
        then:
          - let: {spared: false}
          - if: weapon.plus > 0
            then:
              - {call: save, with: {who: attacker, bonus: weapon.plus}, as: magic}
              - let: {spared: magic.saved}
          - {when: not spared, apply: damaged_weapon, to: attacker, with: {weapon: weapon}}
      - id: natural_20
        when: die == 20
        apply: damaged_armor
        to: target

      - id: free_attack
        if: free_attack != null and not target.down
        then:
          - call: attack
            with: {weapon: free_attack, off_hand: off_hand and free_attack == weapon}
            pass: [attacker, target, situation, rear, leaping, distance]
            as: free
          - let: {first_blow: damage, free_blow: free.damage, damage: first_blow + free_blow}

  wound:
    about: Deals damage. Hit points that were not given are rolled first.
    inputs:
      who: combatant
      damage: {type: int, min: 1}
      spent: {type: bool, default: false, about: The hit points are paid for a roll and are not told as a wound}
    steps:
      - id: first_wound
        if: who.hp == null and who.max_hp == null
        then:
          - {let: {each_level: "hit_die[who.class.kind]", count: "max(who.level, 1)"}, quiet: true}
          - {when: who.class.kind == 'character', let: {count: "min(count, last_hit_die)"}, quiet: true}
          - roll: {hit_points: "sum([each_level for level in range(count)])"}
          - set: {who.max_hp: hit_points}
      - {when: who.max_hp == null, set: {who.max_hp: "max(who.hp, 1)"}}
      - {when: who.hp == null, set: {who.hp: who.max_hp}}
      - set: {who.hp: who.hp - damage}
      - {let: {is_minor: not spent and who.hp * 2 > who.max_hp}, quiet: true}
      - {when: is_minor, say: "It is a minor wound."}
      - {when: who.down, say: "{who} is down."}

  save:
    about: A save against breath.
    inputs:
      who: combatant
      bonus: {type: int, default: 0}
    outputs: [saved]
    steps:
      - say: "{who} tries a save against breath"
      - roll: {die: 1d20}
      - {let: {half_level: who.level // 2, bought: 0}, quiet: true}
      - if: ('save' in who.spends_on)
        then:
          - {let: {to_buy_off: "0 - min(who.to_save, 0) - min(bonus, 0)"}, quiet: true}
          - {call: buy_pips, with: {who: who, room: 20 - die}, pass: [to_buy_off], as: deal}
          - let: {bought: deal.pips}
      - id: saved
        let: {saved: die + bought + half_level + bonus + who.to_save >= save_target}

  buy_pips:
    about: Spends hit points on a roll that has been seen. The last hit point can't be spent.
    internal: true
    inputs:
      who: combatant
      room: {type: int, about: How far the die can move before it runs out of faces}
      wanted: {type: int, default: 0}
      to_buy_off: {type: int, default: 0, about: The penalty that can be bought off once the die is at its best}
    outputs: [pips, bought_off]
    steps:
      - quiet: true
        let:
          most: 0 if who.hp == null else clamp((who.hp - 1) // hp_per_pip, 0, room + max(to_buy_off, 0))
      - choose: spend
        from: range(most + 1)
        default: min(wanted, most)
        ask: "How many pips does {who} buy with hit points?"
        quiet: true
      - let: {pips: spend}
      - {let: {bought_off: "clamp(pips - room, 0, pips)"}, quiet: true}
      - if: pips > 0
        then:
          - say: "{who} spends {pips * hp_per_pip} hp to move the roll by {pips}."
          - {call: wound, with: {who: who, damage: pips * hp_per_pip, spent: true}}

  lose_weapon:
    about: Takes a weapon from someone. The next one carried comes to hand.
    internal: true
    inputs: {who: combatant, weapon: {row_of: weapons}, off_hand: {type: bool, default: false}}
    steps:
      - {when: not who.weapon_order, set: {who.weapon_order: who.weapons}}
      - if: off_hand and weapon in who.second_weapon
        then:
          - set: {who.weapons: "[who.main_weapon] + (who.weapons - [who.main_weapon, weapon])"}
        else:
          - {when: "any([it.weapon == weapon for it in who.conditions.jammed])", remove: jammed, from: who}
          - {when: "any([it.weapon == weapon for it in who.conditions.disarmed])", remove: disarmed, from: who}
          - set: {who.weapons: "who.weapons - [weapon]"}
      - {when: not who.weapons, set: {who.weapons: "[weapons['unarmed']]"}}

  gain_weapon:
    about: Adds a weapon to those that someone carries. One that was lost goes back in its place, and any other last.
    internal: true
    inputs: {who: combatant, weapon: {row_of: weapons}, off_hand: {type: bool, default: false}}
    steps:
      - quiet: true
        let:
          carried: "[it for it in who.weapons if it.key != 'unarmed'] + [weapon]"
          missing: who.weapon_order - carried
      - set: {who.weapons: (who.weapon_order - missing) + (carried - who.weapon_order)}
      - {when: not missing, set: {who.weapon_order: []}}
      - {when: off_hand and who.off_hand == null, set: {who.off_hand: weapon}}
