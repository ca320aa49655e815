# yaml-language-server: $schema=../../schemas/part.schema.json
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
      set_against_charge:
        type: bool
        about: Doubles the base dice. It is so by itself when a weapon that can be set is charged
        default_from: &is_set weapon.in_a_charge == 'set' and meets_charge(attacker, target)
      spend: {type: int, default: 0, min: 0, about: Pips to buy on the d20 with hit points}
    outputs:
      total: int
      result: {one_of: [miss, half, hit, critical]}
      damage: {type: int, default: 0, about: With that of any free attack that the blow earned}
    explain: [die, total, result, base, damage]
    steps:
      - say: >-
          {attacker} attacks {target} {'unarmed' if weapon.name == 'unarmed'
          else 'with ' + with_article(weapon)}{' in the off hand' if off_hand else ''}
      - {emit: about_to_attack, to: attacker}
      - {when: off_hand, let: {weapon: "off_hand_twin(attacker, weapon)"}}
      - require: weapon not in attacker.stuck_weapons or (off_hand and weapon in attacker.second_weapon)
        otherwise: "{attacker} must first get the {weapon} back, with recover_weapon."
      - require: not leaping or attacker.move > 0
        otherwise: "{attacker} can't walk, let alone leap."
      - id: in_the_way
        if: attacker.in_the_way != null and attacker.in_the_way != target and not is_out(attacker.in_the_way)
        then:
          - let: {target: attacker.in_the_way, set_against_charge: *is_set}
          - say: "{target} is in the way."

      # To hit
      - id: bonuses
        let:
          per_level: attacker.class.hit_per_level
          is_listed: weapon.to_hit != null and weapon not in attacker.snatched
          weapon_bonus: >-
            floor(attacker.level * per_level)
            + (weapon.to_hit - floor(attacker.listed_level * per_level) if is_listed else weapon.plus)
          damage_bonus: weapon.plus if weapon in attacker.snatched else weapon.damage_bonus
          damaged_weapon: times_damaged(attacker, weapon) if attacker.conditions.damaged_weapon else 0
          is_set_up: is_set_up_for(attacker, target) if target.conditions.set_up else false
          range: 0
      - id: defenses
        let:
          guarding: target.keeps_guard
          held: target.main_weapon
          parry: held.parry if held.parry > 0 and guarding and parries(target, held, weapon) else 0
          off_hand_guard: dagger_guard if guarding and target.second_weapon else 0
      - id: range
        if: distance > 0 and weapon.ranges
        then:
          - require: range_band(weapon, distance) != 'too far'
            otherwise: "The {weapon} does not carry {distance} feet."
          - let: {range: "range_penalty[range_band(weapon, distance)]"}
      - id: die
        roll: {die: 1d20}
        ask: "to hit {target}{' with the ' + weapon.name if off_hand or weapon != attacker.main_weapon else ''}"
      - let: {bought: 0}
      - id: spend
        if: spend > 0 or 'attack' in attacker.spends_on
        then:
          - let: {to_buy_off: damaged_weapon + penalty(attacker.to_hit) + penalty(situation) + penalty(range)}
          - call: buy_pips
            with: {who: attacker, room: 20 - die, wanted: spend, what: ('the attack roll')}
            pass: [to_buy_off]
            as: deal
          - let: {bought: deal.pips}
      - id: total
        let:
          total: >-
            die + bought + weapon_bonus - damaged_weapon + attacker.to_hit
            + situation + range + (rear_bonus if rear else 0) + (leap_bonus if leaping else 0)
            + (set_up_bonus if is_set_up else 0) + target.to_be_hit
            + weapon[target.armor] + target.ac - off_hand_guard - parry
      - {id: result, let: {result: "attack_roll[total]"}}
      - let:
          blocks: off_hand and result in ['miss', 'half']
          winded: attacker.deals_half
          dice: weapon.large if target.size == 'large' else weapon.dice
      - let: {base: 0, special: null, effect: null, free_attack: null}
      - {when: blocks, say: "The {weapon} only blocks."}
      - {when: is_set_up, remove: set_up, from: target}
      - {when: not attacker.conditions.has_acted, apply: has_acted, to: attacker, rounds: 0}
      - {emit: attack_made, to: attacker}
      - {emit: attacked, to: target}
      - about: A natural 1 harms this weapon alone, so it is marked before it can leave the hand.
        if: die == 1 and has_twin(attacker, weapon)
        then:
          - {call: mark_weapon, with: {who: attacker}, pass: [weapon, off_hand], as: marking}
          - let: {weapon: marking.marked}

      # The critical is chosen before the damage is rolled, because a Cleave needs no dice.
      - id: critical
        if: result == 'critical'
        then:
          - choose: critical
            from: criticals_of(weapon)
            numbered_by: combat_effects[option].number if option in combat_effects else 0
            default: weapon.criticals[0].key if weapon.criticals else 'extra_damage'
            ask: which critical
          - if: critical in combat_effects
            then: [{let: {effect: "combat_effects[critical]"}}]
            else: [{let: {special: "weapon_criticals[critical]"}}]
      - id: on_hit
        if: result == 'hit' and weapon.on_hit != null
        then:
          - {choose: on_hit, from: "['wound', weapon.on_hit.key]", ask: "only wound, or {weapon.on_hit} too"}
          - {when: on_hit != 'wound', let: {effect: weapon.on_hit}}

      # Damage
      - id: damage
        if: result != 'miss' and not blocks
        then:
          - let: {unrolled: special != null and special.highest_dice, bought_off: 0}
          - if: unrolled
            then: [{let: {base: highest(dice)}, quiet: true}]
            else:
              - {roll: {base: dice}, ask: damage}
              - if: ('damage' in attacker.spends_on)
                then:
                  - call: buy_pips
                    with:
                      who: attacker
                      room: highest(dice) - base
                      to_buy_off: penalty(attacker.to_damage)
                      what: ('damage')
                    as: deal
                  - about: What buys off a penalty is not part of the base dice, so it is not halved or doubled.
                    let: {bought_off: deal.bought_off, bought_pips: deal.pips - bought_off, base: base + bought_pips}
          - id: doubling
            if: backstab or set_against_charge or (weapon.in_a_charge == 'mounted' and attacker.mounted)
            then:
              - say: >-
                  {'A backstab' if backstab else 'Meeting a charge' if set_against_charge else 'A mounted blow'}
                  doubles the base dice.
              - let: {base: base * 2}
          - {id: halving, when: result == 'half', let: {base: halved(base)}}
          - {if: winded, then: [{say: "{attacker} deals only half damage."}, {let: {base: halved(base)}}]}
          - id: damage_total
            about: Naming highest(dice) again lets the explanation say where a Cleave's number came from.
            let:
              damage: >-
                (highest(dice) if unrolled and base == highest(dice) else base) + damage_bonus + attacker.to_damage
                + bought_off

      # What the critical does, and then the wound
      - id: weapon_critical
        if: special != null
        then:
          - {run: special, pass: [attacker, target, damage, weapon, dice, off_hand], as: after}
          - let: {damage: after.damage}
      - id: avoid_effect
        if: effect != null and target.class.avoids_effects
        then:
          - {call: save, with: {who: target}, as: save}
          - {if: save.saved, then: [{say: "{target} avoids the effect."}, {let: {effect: null}}]}
      - id: combat_effect
        if: effect != null
        then:
          - {when: effect.text != '', say: "{effect.text}."}
          - {run: effect, pass: [attacker, target, damage, base, weapon], as: outcome}
          - let: {damage: outcome.damage, free_attack: outcome.free_attack}
      - {if: damage < 0, then: [{say: "A hit deals at least {least_damage}."}, {let: {damage: least_damage}}]}
      - {id: wound, when: damage > 0, call: wound, with: {who: target}, pass: [damage]}

      - {id: natural_1, when: die == 1, call: damage_weapon, with: {who: attacker}, pass: [weapon]}
      - {id: natural_20, when: die == 20, apply: damaged_armor, to: target}
      - id: free_attack
        if: free_attack != null and not target.down
        then:
          - call: attack
            with: {weapon: free_attack, off_hand: off_hand and free_attack == weapon}
            pass: [attacker, target, situation, rear, leaping, distance]
            as: free
          - let: {first_blow: damage, free_blow: free.damage, damage: first_blow + free_blow}

  wound:
    about: Takes damage off hit points. If they are not yet known, the referee rolls them first.
    inputs:
      who: combatant
      damage: {type: int, min: 1}
      spent: {type: bool, default: false, about: The hit points are paid for a roll and are not told as a wound}
    explain: [hit_points]
    steps:
      - id: first_wound
        if: who.hp == null and who.max_hp == null
        then:
          - let: {dice: hit_dice(who)}
          - {roll: {hit_points: dice}, for: null, ask: "hit points of {who}"}
          - set: {who.max_hp: hit_points}
      - {when: who.max_hp == null, set: {who.max_hp: "max(who.hp, 1)"}}
      - {when: who.hp == null, set: {who.hp: who.max_hp}}
      - change: {who.hp: -damage}
      - {when: not spent and who.hp * 2 > who.max_hp, say: "It is a minor wound."}
      - {when: who.down, say: "{who} is down."}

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
      - let: {half_level: who.level // 2, bought: 0}
      - if: ('save' in who.spends_on)
        then:
          - let: {to_buy_off: penalty(who.to_save) + penalty(bonus)}
          - {call: buy_pips, with: {room: 20 - die, what: ('the save')}, pass: [who, to_buy_off], as: deal}
          - let: {bought: deal.pips}
      - {id: saved, let: {saved: die + bought + half_level + bonus + who.to_save >= save_target}}

  buy_pips:
    about: Spends hit points on a roll that has been seen. The last hit point can't be spent.
    internal: true
    inputs:
      who: combatant
      room: {type: int, about: How far the die can move before it runs out of faces}
      wanted: {type: int, default: 0}
      to_buy_off: {type: int, default: 0, about: The penalty that can be bought off once the die is at its best}
      what: {type: text, default: the roll, about: Which roll it is}
    outputs: {pips: {type: int, default: 0}, bought_off: {type: int, default: 0}}
    explain: []
    steps:
      - let:
          most: 0 if who.hp == null else clamp((who.hp - 1) // hp_per_pip, 0, room + max(to_buy_off, 0))
      - choose: spend
        from: range(most + 1)
        default: min(wanted, most)
        ask: pips of {what} to buy with hit points
        quiet: true
      - if: spend > 0
        then:
          - let: {pips: spend, bought_off: "clamp(pips - room, 0, pips)"}
          - say: "{who} spends {pips * hp_per_pip} hp to move the roll by {pips}."
          - {call: wound, with: {who: who, damage: pips * hp_per_pip, spent: true}}

  damage_weapon:
    about: A natural 1 damages the weapon, unless it is magic and its wielder saves.
    internal: true
    inputs: {who: combatant, weapon: {row_of: weapons}}
    outputs: {spared: {type: bool, default: false}}
    steps:
      - if: weapon.plus > 0
        then:
          - say: "The natural 1 may damage the {weapon}."
          - {call: save, with: {bonus: weapon.plus}, pass: [who], as: magic}
          - let: {spared: magic.saved}
      - {when: not spared, apply: damaged_weapon, to: who, with: {weapon: weapon}}

  mark_weapon:
    about: Tells one weapon from its twins. It keeps any damage that they shared.
    internal: true
    inputs: {who: combatant, weapon: {row_of: weapons}, off_hand: bool}
    outputs: [marked]
    explain: []
    steps:
      - let:
          places: places_of(weapon, who.weapons)
          place: places[1] if off_hand and weapon == who.main_weapon and len(places) > 1 else places[0]
      - set: {"who.weapons[place].mark": unused_mark(who)}
      - let:
          marked: who.weapons[place]
          old_places: places_of(weapon, who.weapon_order)
      - {when: old_places, set: {"who.weapon_order[old_places[0 if place == 0 else -1]]": marked}}
      - {when: weapon in who.snatched, change: {who.snatched: "[marked]"}}
      - each: flaw
        in: range(times_damaged(who, weapon))
        do: [{apply: damaged_weapon, to: who, with: {weapon: marked}}]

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
          - {when: "weapon in [it.weapon for it in who.conditions.jammed]", remove: jammed, from: who}
          - {when: "weapon in [it.weapon for it in who.conditions.disarmed]", remove: disarmed, from: who}
          - change: {who.weapons: "-[weapon]"}
      - {when: not who.weapons, set: {who.weapons: "[weapons['unarmed']]"}}

  gain_weapon:
    about: Adds a weapon to those that someone carries. One that was lost goes back in its place, and any other last.
    internal: true
    inputs: {who: combatant, weapon: {row_of: weapons}, off_hand: {type: bool, default: false}}
    explain: []
    steps:
      - let:
          carried: "[it for it in who.weapons if it.name != 'unarmed'] + [weapon]"
          missing: who.weapon_order - carried
      - set: {who.weapons: (who.weapon_order - missing) + (carried - who.weapon_order)}
      - {when: not missing, set: {who.weapon_order: []}}
      - {when: off_hand and who.off_hand == null, set: {who.off_hand: weapon}}
