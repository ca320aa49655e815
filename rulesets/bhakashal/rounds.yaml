# yaml-language-server: $schema=../../schemas/part.schema.json
actions:
  surprise:
    about: Opens a fight. Whoever is not surprised has one attack on those who are.
    inputs:
      surprised: {list_of: text, default: [], about: Sides that the referee says are surprised with no roll}
      unaware: {list_of: text, default_from: "[] if surprised else sides", about: Sides that roll for surprise}
    explain: [die, caught]
    steps:
      - require: all([side in sides for side in surprised + unaware])
        otherwise: "The sides in this fight are {sides}."
      - each: side
        in: sides
        do:
          - let:
              members: "[who for who in standing(everyone) if who.side == side]"
              is_declared: side in surprised
              caught: is_declared
          - if: members and side in unaware and not caught and foes(members[0])
            then:
              - say: "The {side} side may be surprised"
              - id: chance
                about: A side is as alert as its keenest member, and as quiet as its loudest.
                let:
                  surprised_on: min([who.surprised_on for who in members])
                  stealth: min([foe.stealth for foe in foes(members[0])])
              - {roll: {die: 1d6}, for: null, ask: "to surprise {side}"}
              - let: {caught: die <= surprised_on + stealth}
              - {when: not caught, say: It is on its guard.}
          - {when: caught and members, say: "The {side} side is caught by surprise."}
          - {when: caught, each: who, in: members, do: [{apply: surprised, to: who, rounds: 0}]}
      - each: who
        in: standing(everyone)
        do:
          - when: not who.conditions.surprised and surprised_foes(who)
            turn: who
            at: 0
            action: surprise_attack
            quiet: true

  surprise_attack:
    about: The one unanswered attack.
    internal: true
    inputs: {actor: combatant}
    steps:
      - {choose: target, from: surprised_foes(actor), ask: whom to attack}
      - id: deed
        choose: deed
        ask: how to use the surprise
        options:
          attack:
            about: One blow from the front
            steps: [{call: attack, with: {attacker: actor}, pass: [target]}]
          attack_from_rear:
            about: A bonus to hit, if the foe's back is turned
            by_ruling: true
            steps: [{call: attack, with: {attacker: actor, rear: true}, pass: [target]}]
          backstab:
            about: From behind, and the base dice are doubled
            by_ruling: true
            steps: [{call: attack, with: {attacker: actor, backstab: true}, pass: [target]}]
          leap:
            about: A bonus to hit, for leaping in
            steps: [{call: attack, with: {attacker: actor, leaping: true}, pass: [target]}]
          wait: {about: Let the moment pass}

  initiative:
    about: Puts a round in order. The lowest goes first, and ties are simultaneous.
    internal: true
    explain: []
    steps:
      - let: {fighters: standing(everyone), clashing: []}
      - id: charges
        each: who
        in: >-
          [who for who in fighters if who.conditions.about_to_charge or (this_round == 1 and who.opening == 'charge')]
        do:
          - let:
              declared: "[it.target for it in who.conditions.about_to_charge]"
              marks: declared if declared else foes(who)
          - {remove: about_to_charge, from: who}
          - if: can_charge(who) and standing(marks)
            then:
              - {choose: target, from: marks, ask: whom to charge}
              - say: "{who} charges {target}: the longer weapon strikes first."
              - {apply: charging, to: who, with: {target: target}, rounds: 0}
              - let: {clashing: "clashing + [who, target]"}

      - id: dice
        about: Every die is thrown before any is changed. Nobody is asked for the die of one who will lose the round.
        each: who
        in: fighters - clashing if clashing else fighters
        do:
          - {roll: {die: 1d6}, for: null if who.conditions.stunned else who, ask: initiative}
          - set: {who.segment: die}

      - id: first_attacks
        each: who
        in: fighters
        do:
          - if: who in clashing
            about: A charge comes before every rolled initiative, longest weapon first.
            then:
              - set: {who.segment: 0 - who.main_weapon.length}
              - {turn: who, at: who.segment, quiet: true}
            else:
              - let: {die: who.segment}
              - {call: improve_initiative, pass: [who, die], as: bought}
              - set: {who.segment: die - bought.pips + who.main_weapon.speed + who.to_initiative}
              - {turn: who, at: die - bought.pips + who.main_weapon.speed + who.to_initiative}
              - {emit: initiative_rolled, to: who}

      - id: later_attacks
        each: who
        in: "[who for who in fighters if who.attacks > 1]"
        do:
          - let:
              count: attacks_this_round(who)
              end_of_round: max([other.segment for other in fighters]) + 2
          - {when: count > 1, apply: several_attacks, to: who, rounds: 0}
          - each: later
            in: range(1, count)
            do:
              - let:
                  wait: 0 if who.class.kind == 'monster' else (end_of_round - who.segment) * later // (count - 1)
                  moment: who.segment + wait
              - {turn: who, at: moment, with: {first: false}}

  take_turn:
    about: A turn played unattended. One who has to get up or get a weapon back does that, and otherwise attacks.
    internal: true
    inputs:
      actor: combatant
      first: {type: bool, default: true, about: The first turn that the actor has in this round}
    explain: []
    steps:
      - id: options
        let:
          is_armed: actor.main_weapon not in actor.stuck_weapons
          can_move: actor.move > 0 and not actor.conditions.knocked_down
      - if: not has_its_turn(actor)
        about: The attack that is lost can't be spent on something else.
        then: [{call: lose_attack, with: {who: actor}}]
        else:
          - id: deed
            choose: deed
            ask: what to do
            options:
              stand_up:
                about: Get up, and end the penalties for lying down
                when: actor.conditions.knocked_down
                steps: [{call: stand_up, with: {who: actor}}]
              recover_weapon:
                about: Free the weapon, or pick it up
                when: not is_armed
                steps: [{call: recover_weapon, with: {who: actor}}]
              leap:
                about: Every blow of the turn, with a bonus for leaping in
                when: this_round == 1 and actor.opening == 'leap' and first and is_armed and can_move
              attack: {about: Every blow of the turn, when: is_armed}
              attack_from_rear: {about: The same with a bonus to hit from behind, when: is_armed, by_ruling: true}
              pull_out:
                about: Pull the weapon out of the wound, so that it stops hurting
                when: actor.conditions.impaled
                steps: [{call: pull_out, with: {who: actor}}]
              break_off:
                about: Leave the fight. One foe has a parting attack
                when: can_move
                steps: [{call: break_off, with: {who: actor}}]
              wait: {about: Do nothing}
          - let: {targets: standing_foes(actor)}
          - if: deed in ['attack', 'attack_from_rear', 'leap'] and targets
            then:
              - id: target
                about: By default, whoever this one is charging or being charged by, or else any foe.
                let: {met: "met_in_charge(actor, targets)"}
              - {choose: target, from: targets, default: met, ask: whom to attack}
              - call: full_attack
                with: {attacker: actor, rear: deed == 'attack_from_rear', leaping: deed == 'leap', off_hand: first}
                pass: [target]

  full_attack:
    about: All the blows of one turn, such as sword and dagger, or claws, bite and rake.
    inputs:
      attacker: combatant
      target: combatant
      situation: {type: int, default: 0, about: Any other bonus or penalty to hit}
      rear: {type: bool, default: false, about: From behind}
      leaping: {type: bool, default: false}
      off_hand: {type: bool, default: true, about: The off-hand weapon strikes too. It does so once a round}
    explain: []
    steps:
      - if: attacker.conditions.stunned
        then:
          - {call: lose_attack, with: {who: attacker}}
        else:
          - about: The blows stop when the target falls, or when a fumble puts the attacker out.
            let: {hits: [], was_out: is_out(attacker)}
          - each: weapon
            in: striking_weapons(attacker)
            do:
              - when: weapon.follows == null or may_follow(attacker, weapon, hits)
                each: strike
                in: ([0] if weapon.times == 1 else range(weapon.times))
                do:
                  - if: not target.down and is_out(attacker) == was_out
                    then:
                      - let: {is_clear: attacker.in_the_way == null or is_out(attacker.in_the_way)}
                      - {call: attack, pass: [attacker, target, weapon, situation, rear, leaping], as: blow}
                      - when: weapon.kind == 'natural' and is_clear and blow.result != 'miss'
                        let: {hits: "hits + [weapon]"}
          - when: off_hand and attacker.second_weapon and not target.down and is_out(attacker) == was_out
            call: attack
            with: {weapon: "attacker.second_weapon[0]", off_hand: true}
            pass: [attacker, target, situation, rear, leaping]
