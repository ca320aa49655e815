# yaml-language-server: $schema=../../schemas/part.schema.json
# A row counts when its `when` holds, or when someone names it, as in `--plus rear`.
tables:
  attack_modifiers:
    about: Added to the attack roll. A positive row makes a hit more likely.
    take: sum
    inputs:
      attacker: combatant
      target: combatant
      weapon: {row_of: weapons, default: unarmed}
      rear: &no {type: bool, default: false}
      leaping: *no
      distance: {type: int, default: 0}
    rows:
      rear: {value: rear_bonus, when: rear, kind: from_behind, about: From behind}
      backstab: {value: rear_bonus, kind: from_behind, about: A backstab comes from behind}
      leaping: {value: leap_bonus, when: leaping, about: The attacker leaps in}
      range: {value: "range_modifier(weapon, distance)", when: distance > 0, about: A shot at medium or long range}
      set_up:
        about: An ally has set the target up
        value: set_up_bonus
        when: target.conditions.set_up and is_set_up_for(attacker, target)
      damaged_weapon:
        about: 1 worse for each natural 1 since the weapon was repaired
        value: -times_damaged(attacker, weapon)
        when: attacker.conditions.damaged_weapon
      off_hand_guard:
        about: The target has a weapon in the off hand
        value: -dagger_guard
        when: target.second_weapon and target.keeps_guard
      parry:
        about: The target's weapon keeps a shorter one away
        value: -target.main_weapon.parry
        when: target.main_weapon.parry > 0 and target.keeps_guard and parries(target, target.main_weapon, weapon)

  damage_modifiers:
    about: Added to damage, after any halving or doubling.
    take: sum
    inputs: {attacker: combatant, target: combatant, weapon: {row_of: weapons, default: unarmed}}

  damage_multipliers:
    about: What the base dice are multiplied by. The rows are of one kind, so only the greatest counts.
    take: sum
    inputs:
      attacker: combatant
      target: combatant
      weapon: {row_of: weapons, default: unarmed}
      backstab: *no
      set_against_charge: *no
      aimed_at: {type: combatant, optional: true, about: The target that was meant. Another may be in the way}
    rows:
      backstab: {value: 2, kind: times, when: backstab, about: A blow that the target does not see coming}
      set_against_charge:
        about: A spear or a ranseur meets a charge
        value: 2
        kind: times
        when: set_against_charge if target == aimed_at else is_set(attacker, weapon, target)
      mounted:
        about: A lance is used from the saddle
        value: 2
        kind: times
        when: attacker.mounted and weapon.in_a_charge == 'mounted'

  stopped_blows:
    about: Why an attack deals no damage, in the words that are said. The first row that holds counts.
    take: first
    inputs: {attacker: combatant, target: combatant, result: text, weapon: {row_of: weapons}, off_hand: bool}
    rows:
      off_hand_block:
        value: ('The ' + weapon.name + ' only blocks.')
        when: off_hand and result in ['miss', 'half']
      miss: {value: ('It misses.'), when: result == 'miss'}
      not_stopped: ('')
