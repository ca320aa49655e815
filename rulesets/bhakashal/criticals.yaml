# yaml-language-server: $schema=../../schemas/part.schema.json
# On a critical the attacker picks a row of either table. It is run once the damage is known, before it is dealt.
# To keep a new combat effect, add a row.
tables:
  weapon_criticals:
    about: The criticals that a weapon may list as its own. Nobody has a save against these.
    columns:
      text: {type: text, default: ""}
      highest_dice: {type: bool, default: false, about: The base dice are at their highest and are not rolled}
    inputs:
      attacker: &a_foe {type: combatant, default_from: "(foes(target) + [target])[0]"}
      target: combatant
      damage: {type: int, default: 0}
      weapon: {row_of: weapons, default_from: attacker.main_weapon}
      dice: {type: dice, default_from: weapon.dice, about: The weapon's base dice against this target}
      off_hand: {type: bool, default: false}
    outputs: [damage]
    explain: [stab, damage]
    rows:
      cleave:
        about: Highest damage, with no roll
        text: The base dice are at their highest
        highest_dice: true
      remain:
        about: Leave the weapon in, to hurt each round
        text: The weapon stays in the wound, and hurts again in each later round
        steps:
          - apply: impaled
            to: target
            with: {weapon: weapon, rate: lowest(dice), since: this_round, owner: attacker, off_hand: off_hand}
          - {when: weapon.kind == 'melee', call: lose_weapon, with: {who: attacker}, pass: [weapon, off_hand]}
          - {when: off_hand, set: {attacker.off_hand: null}}
      stab:
        about: 1d4 more damage
        text: The stab deals 1d4 more damage
        basis: invented
        steps:
          - {roll: {stab: 1d4}, ask: damage of the stab}
          - let: {damage: damage + stab}
      dual_wield:
        about: Draw a spare into the off hand
        text: The weapon suits the off hand. If that hand is empty, a spare one is drawn into it
        steps:
          - {when: not attacker.second_weapon, set: {attacker.off_hand: weapon}}

  combat_effects:
    about: What any weapon may do on a critical. The book's numbering has no 4.
    columns:
      number: {type: int, default: 0, about: Its number in the book; 0 for a new one}
      text: {type: text, default: ""}
      by_hand: {type: bool, default: false, about: It needs the foe within reach. A missile can't do it}
    inputs:
      attacker: *a_foe
      target: combatant
      damage: {type: int, default: 0, about: All that the blow is about to deal}
      base: {type: int, default: 0, about: The part of it that came from the base dice}
      weapon: {row_of: weapons, default_from: attacker.main_weapon}
      free_attack: {row_of: weapons, optional: true, about: Name a weapon here to attack with it after this blow}
    outputs: [damage, free_attack]
    explain: [rounds, obstacle, damage]
    rows:
      jam_weapon:
        about: Cost the foe an action, with +2 against it until then
        number: 1
        text: The foe's weapon is jammed. Freeing it takes an action, and attackers have +2 until then
        inflicts: jammed
      damage_limb:
        about: Hurt an arm or a leg, or break one that was hurt
        number: 2
        text: A leg is -3 movement and an arm -2 to hit, for 2-4 rounds. Hurt again in this fight, it breaks
        steps:
          - choose: limb
            ask: which limb
            options:
              arm: {about: "-2 to hit. Broken, it ends the foe's fight"}
              leg: {about: "-3 movement. Broken, it stops the foe walking"}
              other_arm: {about: As an arm. It is counted apart from the first}
              other_leg: {about: As a leg. It is counted apart from the first}
          - let: {is_arm: "limb in ['arm', 'other_arm']"}
          - if: was_hurt(target, limb)
            then:
              - {when: is_arm, apply: broken_arm, to: target, until: day_passed, times: days_to_mend}
              - {when: not is_arm, apply: broken_leg, to: target, until: day_passed, times: days_to_mend}
            else:
              - {roll: {rounds: 1d3 + 1}, ask: rounds that the limb is hurt}
              - change: {target.hurt_limbs: "[limb]"}
              - {when: is_arm, apply: hurt_arm, to: target, with: {limb: limb}, rounds: rounds}
              - {when: not is_arm, apply: hurt_leg, to: target, with: {limb: limb}, rounds: rounds}
      disarm:
        about: Cost the foe an action
        number: 3
        text: The foe is disarmed, and getting the weapon back takes an action
        steps:
          - if: target.main_weapon.kind == 'natural'
            then: [{say: "{target} has no weapon to drop."}]
            else: [{apply: disarmed, to: target, with: {weapon: target.main_weapon}}]
      snatch_weapon:
        about: Take the foe's weapon
        number: 5
        by_hand: true
        text: The attacker takes the foe's weapon. A mercenary or a spider attacks with it at once
        steps:
          - let: {prize: target.main_weapon}
          - if: prize.kind == 'natural'
            then: [{say: "{target} has no weapon to take."}]
            else:
              - about: Its listed bonus stays with its owner, who may be the one now taking it back.
                when: prize.to_hit != null and prize not in attacker.weapons + attacker.snatched + target.snatched
                change: {attacker.snatched: "[prize]"}
              - {apply: losing_weapon, to: target, with: {weapon: prize, by: attacker}}
              - {emit: weapon_snatched, to: target}
              - {when: attacker.class.quick_hands, let: {free_attack: prize}}
      snatch_object:
        about: Take a purse or the like
        number: 6
        by_hand: true
        text: The attacker takes something small from the foe
        steps:
          - if: target.belongings
            then:
              - {choose: object, from: target.belongings, ask: what to take}
              - change: {target.belongings: "-[object]", attacker.belongings: "[object]"}
            else:
              - say: "{attacker} takes something small from {target}: the referee says what."
      knock_down:
        about: The foe is 2 worse to hit and on AC until it stands
        number: 7
        text: The foe falls, and is -2 to hit and 2 worse on AC until it spends an action standing
        inflicts: knocked down
      dodge:
        about: 1d4 more damage, and a slower initiative
        number: 8
        text: The foe runs into something, for 1d4 more damage and 2 worse on its next initiative
        steps:
          - {roll: {obstacle: 1d4}, ask: damage from the obstacle}
          - let: {damage: damage + obstacle}
          - {apply: off_balance, to: target, with: {by: 2}, until: initiative_rolled}
      knock_back:
        about: Be free to break off
        number: 9
        text: The attacker may break off without being attacked
        steps:
          - {apply: knocked_back, to: target, with: {by: attacker}, rounds: 1}
      blow_to_back:
        about: AC 4 worse for two rounds
        number: 10
        text: The foe's AC is 4 worse for two rounds
        inflicts: hurt back for 2 rounds
      blind:
        about: The foe is -4 for two attacks
        number: 11
        text: The foe's next two attacks are at -4
        inflicts: blinded until attack made 2 times
      wind:
        about: The foe deals half damage twice
        number: 12
        text: The foe's next two attacks deal half damage
        inflicts: winded until attack made 2 times
      cut_to_head:
        about: The foe loses a round's action
        number: 13
        text: The foe loses its next attack, which is a round's whole action
        inflicts: stunned until turn end
      blow_to_head:
        about: AC 10 against one attack
        number: 14
        text: The foe is AC 10 against the next attack
        inflicts: reeling until attacked
      knock_into_another:
        about: Slow the foe and one other by 4
        number: 15
        text: The foe and the one that it hits are 4 worse on initiative for their next attack
        steps:
          - {call: stumble, with: {who: target, by: 4}}
          - let: {others: "bystanders(attacker, target)"}
          - if: others
            then:
              - {choose: other, from: others, ask: "whom {target} is knocked into"}
              - {call: stumble, with: {who: other, by: 4}}
      unarmed_attack:
        about: A free punch
        number: 16
        by_hand: true
        text: The attacker has a free punch, kick or butt
        steps:
          - let: {free_attack: "weapons['unarmed']"}
      set_up_ally:
        about: An ally has +4 for one attack
        number: 17
        text: An ally's next attack on the foe has +4
        steps:
          - {apply: set_up, to: target, with: {by: attacker}}
      set_up_opponent:
        about: The foe takes a blow meant for another
        number: 18
        text: The foe is pushed into the way of someone else's next attack
        steps:
          - let: {others: "bystanders(attacker, target)"}
          - if: others
            then:
              - {choose: other, from: others, ask: "whose attack {target} is pushed into"}
              - {apply: obstructed, to: other, with: {by: target}, until: attack_made, rounds: 1}
            else:
              - say: "{target} is pushed into the way of any attack nearby: the referee says whose."
      extra_attack:
        about: Attack again at once
        number: 19
        text: The attacker has another attack, which may be a critical too
        steps:
          - let: {free_attack: weapon}
      extra_damage:
        about: Double the base dice
        number: 20
        text: The base dice count twice
        steps:
          - let: {damage: damage + base}

actions:
  stumble:
    about: Slows the next attack. That is this round's if it is still to come, and otherwise the next round's.
    internal: true
    inputs: {who: combatant, by: int}
    explain: []
    steps:
      - let: {before: len(who.conditions.off_balance)}
      - {apply: off_balance, to: who, pass: [by], until: initiative_rolled}
      - about: In a tie the condition waits, because that attack is already under way.
        let: {is_tied: len(who.conditions.off_balance) == before}
      - if: not is_tied and (not who.conditions.has_acted or who.conditions.several_attacks)
        then:
          - {delay: who, by: by}
          - {apply: delayed, to: who, pass: [by], rounds: 0}
