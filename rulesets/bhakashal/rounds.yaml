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
              members: "[who for who in still_fighting(everyone) if who.side == side]"
              is_declared: side in surprised
              caught: is_declared
          - if: members and side in unaware and not caught and foes(members[0])
            then:
              - say: "Rolling to surprise {side}"
              - id: chance
                about: A side is as alert as its keenest member, and as quiet as its loudest.
                let:
                  surprised_on: min([who.surprised_on for who in members])
                  stealth: min([foe.stealth for foe in foes(members[0])])
              - {roll: {die: 1d6}, for: null, ask: "to surprise {side}"}
              - let: {caught: die <= surprised_on + stealth}
          - {when: caught, each: who, in: members, do: [{apply: surprised, to: who, rounds: 0}]}
      - each: who
        in: still_fighting(everyone)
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
          attack: {steps: [{call: attack, with: {attacker: actor}, pass: [target]}]}
          attack_from_rear: {steps: [{call: attack, with: {attacker: actor, rear: true}, pass: [target]}]}
          backstab: {steps: [{call: attack, with: {attacker: actor, backstab: true}, pass: [target]}]}
          leap: {steps: [{call: attack, with: {attacker: actor, leaping: true}, pass: [target]}]}
          wait: {}

  initiative:
    about: Puts a round in order. The lowest goes first, and ties are simultaneous.
    internal: true
    explain: [die]
    steps:
      - let: {fighters: still_fighting(everyone), clashing: []}
      - id: charges
        each: who
        in: >-
          [who for who in fighters if who.conditions.about_to_charge or (this_round == 1 and who.opening == 'charge')]
        do:
          - let:
              declared: "[it.target for it in who.conditions.about_to_charge]"
              marks: declared if declared else foes(who)
          - {remove: about_to_charge, from: who}
          - if: can_charge(who) and still_fighting(marks)
            then:
              - {choose: target, from: marks, ask: whom to charge}
              - say: "{who} charges {target}: the longer weapon strikes first."
              - {apply: charging, to: who, with: {target: target}, rounds: 0}
              - let: {clashing: "clashing + [who, target]"}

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
              - {roll: {die: 1d6}, ask: initiative}
              - let: {bought: 0}
              - if: ('initiative' in who.spends_on)
                then:
                  - call: buy_pips
                    with: {who: who, room: die - 1, to_buy_off: who.to_initiative, what: ('initiative')}
                    as: deal
                  - let: {bought: deal.pips}
              - set: {who.segment: die - bought + who.main_weapon.speed + who.to_initiative}
              - {turn: who, at: die - bought + who.main_weapon.speed + who.to_initiative}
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
          can_leap: is_armed and can_move and first and this_round == 1 and actor.opening == 'leap'
          deeds: >-
            [deed for deed in [
              'stand_up' if actor.conditions.knocked_down else '',
              'recover_weapon' if not is_armed else '',
              'leap' if can_leap else '',
              'attack' if is_armed else '',
              'attack_from_rear' if is_armed else '',
              'pull_out' if actor.conditions.impaled else '',
              'break_off' if can_move else '',
              'wait'
            ] if deed != '']
      - id: deed
        if: actor.conditions.stunned
        about: The attack that is lost can't be spent on something else.
        then: [{let: {deed: "'attack'"}}]
        else: [{choose: deed, from: deeds, ask: what to do}]
      - {when: deed == 'stand_up', call: stand_up, with: {who: actor}}
      - {when: deed == 'recover_weapon', call: recover_weapon, with: {who: actor}}
      - {when: deed == 'pull_out', call: pull_out, with: {who: actor}}
      - {when: deed == 'break_off', call: break_off, with: {who: actor}}
      - let: {standing: standing_foes(actor)}
      - if: deed in ['attack', 'attack_from_rear', 'leap'] and standing
        then:
          - id: target
            about: By default, whoever this one is charging or being charged by, or else any foe.
            let: {met: "met_in_charge(actor, standing)"}
          - {choose: target, from: standing, default: met, ask: whom to attack}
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
          - let: {hits: []}
          - each: weapon
            in: striking_weapons(attacker)
            do:
              - when: weapon.follows == null or may_follow(attacker, weapon, hits)
                each: strike
                in: range(weapon.times)
                do:
                  - {call: blow, pass: [attacker, target, weapon, situation, rear, leaping], as: blow}
                  - {when: blow.landed and weapon.kind == 'natural', let: {hits: "hits + [weapon]"}}
          - when: off_hand and attacker.second_weapon
            call: blow
            with: {weapon: "attacker.second_weapon[0]", off_hand: true}
            pass: [attacker, target, situation, rear, leaping]

  blow:
    about: One attack of a turn, unless it is no longer needed.
    internal: true
    inputs:
      attacker: combatant
      target: combatant
      weapon: {row_of: weapons}
      situation: int
      rear: bool
      leaping: bool
      off_hand: {type: bool, default: false}
    outputs: {landed: {type: bool, default: false}}
    explain: []
    steps:
      - if: not target.down
        then:
          - let: {is_clear: attacker.in_the_way == null or is_out(attacker.in_the_way)}
          - {call: attack, pass: [attacker, target, weapon, situation, rear, leaping, off_hand], as: attack}
          - let: {landed: is_clear and attack.result != 'miss'}
