# yaml-language-server: $schema=../../schemas/part.schema.json
actions:
  ruling:
    about: Settles an open question. The referee names its odds in 6.
    inputs:
      chance: {type: int, default: 3, min: 0, max: 6, about: The odds in 6}
    outputs: [happens]
    steps:
      - say: "The referee gives it a chance of {chance} in 6"
      - {roll: {die: 1d6}, ask: "a chance of {chance} in 6"}
      - let: {happens: die <= chance}
      - say: "It {'happens' if happens else 'does not happen'}."

  charge:
    about: Declares a charge for the next round, where it takes the place of initiative.
    inputs: {attacker: combatant, target: combatant}
    steps:
      - say: "{attacker} will charge {target} in the next round"
      - require: attacker.move > 0
        otherwise: "{attacker} can't walk, let alone charge."
      - {apply: about_to_charge, to: attacker, with: {target: target}}

  draw:
    about: Takes a carried weapon in hand. The referee says whether that costs an action.
    inputs:
      who: combatant
      weapon: {from: who.weapons}
      off_hand: {type: bool, default: false, about: Into the off hand. The weapon must list Dual Wield}
    steps:
      - say: "{who} draws {with_article(weapon)}"
      - if: off_hand
        then:
          - require: weapon_criticals['dual_wield'] in weapon.criticals
            otherwise: "The {weapon} can't be used in the off hand."
          - set: {who.off_hand: weapon}
          - about: It takes its twin's place.
            when: weapon in who.second_weapon and are_twins(weapon, who.second_weapon[0])
            set: {who.weapons: "[who.main_weapon, weapon] + (who.weapons - [who.main_weapon, weapon])"}
        else:
          - set: {who.weapons: "[weapon] + (who.weapons - [weapon])"}
          - {when: who.weapon_order, set: {who.weapon_order: "[weapon] + (who.weapon_order - [weapon])"}}

  # Each of these costs an action. An attack that is still to come may be spent on one.
  use_action:
    about: What every deed that costs an action has in common.
    internal: true
    inputs: {who: combatant}
    steps:
      - {emit: about_to_act, to: who}
      - {apply: has_acted, to: who, rounds: 0}

  stand_up:
    about: Spends an action getting up.
    inputs: {who: combatant}
    steps:
      - say: "{who} stands up"
      - {require: who.conditions.knocked_down, otherwise: "{who} has not been knocked down."}
      - {call: use_action, pass: [who]}
      - {remove: knocked_down, from: who}

  recover_weapon:
    about: Spends an action freeing a jammed weapon, or picking up a dropped one.
    inputs: {who: combatant}
    steps:
      - {require: who.stuck_weapons, otherwise: "{who} has no jammed or dropped weapon."}
      - {call: use_action, pass: [who]}
      - say: "{who} gets the {who.stuck_weapons[0]} back"
      - if: who.conditions.jammed
        then: [{remove: jammed, from: who}]
        else: [{remove: disarmed, from: who}]

  pull_out:
    about: Spends an action pulling out a weapon that has stayed in a wound.
    inputs: {who: combatant}
    explain: []
    steps:
      - {require: who.conditions.impaled, otherwise: "No weapon is stuck in {who}."}
      - {call: use_action, pass: [who]}
      - let: {stuck: "who.conditions.impaled[0]"}
      - say: "{who} pulls out what the {stuck.weapon} left in the wound"
      - {remove: impaled, from: who, only: stuck}

  break_off:
    about: Leaves the fight. One foe has a parting attack, unless it has been knocked back.
    inputs: {who: combatant}
    explain: []
    steps:
      - say: "{who} breaks off"
      - {require: who.move > 0, otherwise: "{who} can't walk."}
      - {call: use_action, pass: [who]}
      - if: pursuers(who)
        then:
          - {choose: pursuer, from: pursuers(who), for: null, ask: "who strikes at {who}"}
          - let: {had_acted: len(pursuer.conditions.has_acted) > 0}
          - {call: attack, with: {attacker: pursuer, target: who}}
          - {about: A parting attack is free, when: not had_acted, remove: has_acted, from: pursuer}
      - {if: not who.down, then: [{say: "{who} gets away."}, {apply: withdrawn, to: who}]}

  lose_attack:
    about: Gives up the action that a cut to the head has cost.
    inputs: {who: combatant}
    steps:
      - say: "{who} loses an attack"
      - {require: who.conditions.stunned, otherwise: "{who} is not stunned."}
      - about: With several attacks in the round and none made, it lasts until the round's end.
        when: who.conditions.has_acted or not who.conditions.several_attacks
        remove: stunned
        from: who

  morale:
    about: The referee rolls to see whether an outmatched non-player character fights on, or yields.
    inputs:
      who: combatant
      bonus: {type: int, default: 0}
    outputs: [holds]
    explain: [die, holds]
    steps:
      - say: "{who} checks morale"
      - require: not (is_player(who) or who.player)
        otherwise: "{who} is a player's character, and the player decides."
      - {roll: {die: 1d20}, for: null, ask: "morale of {who}"}
      - let: {half_level: who.level // 2}
      - id: holds
        let: {holds: die + half_level + bonus + who.to_save >= morale_target}
      - say: "{who} {'fights on' if holds else 'yields'}."
      - {when: not holds, apply: surrendered, to: who}

  # Between fights
  heal:
    about: Restores hit points, and mends what natural 20s have done to an unarmored hide.
    inputs:
      who: combatant
      amount: {type: int, min: 1}
    steps:
      - say: "{who} is healed"
      - when: who.hp != null and who.max_hp != null
        set: {who.hp: "min(who.hp + amount, who.max_hp)"}
      - {when: who.armor == 'no_armor', remove: damaged_armor, from: who}

  repair:
    about: Mends what natural 1s and 20s have done to weapons and armor.
    inputs: {who: combatant}
    steps:
      - say: "{who}'s gear is repaired"
      - {remove: damaged_weapon, from: who}
      - {when: who.armor != 'no_armor', remove: damaged_armor, from: who}

  rest:
    about: Lets days go by. Hit points come back, and hides and broken limbs mend.
    inputs:
      who: combatant
      days: {type: int, default: 1, min: 1, max: 1000}
    explain: []
    steps:
      - id: healing
        about: One who is down heals from 0, however far below it the last blow went.
        let:
          is_hurt: who.hp != null and who.max_hp != null and who.hp < who.max_hp
          rested_hp: min(max(who.hp, 0) + days * hp_per_day, who.max_hp) if is_hurt else 0
      - if: is_hurt
        then:
          - say: >-
              {who} rests for {days} {'day' if days == 1 else 'days'}, healing {hp_per_day} hp a day
              from {max(who.hp, 0)} to {rested_hp}{', the maximum' if rested_hp == who.max_hp else ''}
          - set: {who.hp: rested_hp}
        else:
          - say: "{who} rests for {days} {'day' if days == 1 else 'days'}, with no hit points to regain"
      - {when: who.armor == 'no_armor', remove: damaged_armor, from: who}
      - {each: day, in: range(days), do: [{emit: day_passed, to: who}]}

  level_up:
    about: A character gains a level, and a hit die. Past the fifth level, an old hit die is rolled again instead.
    inputs:
      who: combatant
      old_die: {type: int, optional: true, min: 1, about: What the old die showed. By default the average}
    explain: [new_die, gain]
    steps:
      - say: "{who} reaches level {who.level + 1}"
      - require: who.class.kind == 'character' and who.max_hp != null and who.hp != null
        otherwise: Only a character with known hit points gains levels.
      - change: {who.level: 1}
      - let: {die: "hit_die['character']"}
      - {roll: {new_die: die}, ask: hit die}
      - let:
          replaced: 0 if who.level <= last_hit_die else old_die if old_die != null else who.max_hp // last_hit_die
      - let: {gain: new_die - replaced}
      - if: gain < 0 and keeps_better_die
        then:
          - say: The old die was better, and is kept.
          - let: {gain: 0}
      - set:
          who.max_hp: max(who.max_hp + gain, 1)
          who.hp: max(who.hp + gain, min(who.hp, 1))
      - when: who.level == who.class.three_for_two
        set: {who.attacks: "max(who.attacks, 3 / 2)"}
