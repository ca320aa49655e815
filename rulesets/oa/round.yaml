# yaml-language-server: $schema=../../schemas/part.schema.json
constants:
  surprise_die: 1d6
  side_initiative_die: 1d6
  surprised_on: {value: 2, about: A side is surprised on this or less.}
  iaijutsu_penalty: {value: 1, about: Taken off the other party's surprise die.}

tables:
  surprise_segments:
    about: The segments that a surprised side loses, by its die.
    basis: inferred
    outside: clamp
    rows:
      1: 1
      2: 2

actions:
  surprise:
    about: Whether either of two parties is surprised. Name one member of each, with iaijutsu if any has it.
    inputs:
      first: combatant
      second: combatant
      sudden: {type: bool, default: false, about: "A peaceful scene turns violent, so iaijutsu counts."}
      possible: {type: bool, default: true, about: The referee may rule surprise out.}
    steps:
      - say: "{first} and {second} check for surprise"
      - let: {first_loses: 0, second_loses: 0}
      - if: possible and not first.conditions.shaken and not second.conditions.shaken
        then:
          - {call: roll_surprise, with: {party: "[first]", others: "[second]"}, pass: [sudden], as: one}
          - {call: roll_surprise, with: {party: "[second]", others: "[first]"}, pass: [sudden], as: two}
          - let: {first_loses: one.segments, second_loses: two.segments}
            quiet: true
        else:
          - say: There is no surprise roll
      - quiet: true
        let:
          first_surprised: first_loses > 0
          second_surprised: second_loses > 0
          first_free_attacks: max(0, second_loses - first_loses)
          second_free_attacks: max(0, first_loses - second_loses)
    outputs: [first_surprised, second_surprised, first_free_attacks, second_free_attacks]

  roll_surprise:
    about: One party's surprise die.
    internal: true
    inputs:
      party: {list_of: combatant}
      others: {list_of: combatant}
      sudden: bool
    steps:
      - quiet: true
        let:
          iaijutsu: iaijutsu_penalty if sudden and any([other.iaijutsu for other in others]) else 0
      - id: die
        roll: {die: surprise_die}
      - let: {surprise: die - iaijutsu}
      - if: surprise <= surprised_on
        then:
          - let:
              segments: surprise_segments[surprise]
            quiet: true
          - if: die <= surprised_on and surprise_segments[die] > segments
            quiet: true
            about: A lower die costs fewer segments, but iaijutsu must never help its victim.
            then:
              - let:
                  segments: surprise_segments[die]
          - say: "{party}: surprised for {segments} segment{'' if segments == 1 else 's'}"
        else:
          - let: {segments: 0}
          - say: "{party}: not surprised"
    outputs: [segments]

  open_fight:
    about: A psychic duel if there is one, then surprise and the free attacks that it gives.
    internal: true
    inputs:
      surprise: {type: bool, default: true, about: The referee may rule surprise out.}
      sudden: {type: bool, default: false, about: "A peaceful scene turns violent, so iaijutsu counts."}
      challenger: {type: combatant, optional: true, about: Opens with a psychic duel against the rival.}
      rival: {type: combatant, optional: true}
    steps:
      - require: (challenger == null) == (rival == null)
        otherwise: A psychic duel needs both a challenger and a rival
      - when: challenger != null
        call: psychic_duel
        pass: [challenger, rival]
      - quiet: true
        let:
          standing: "[who for who in everyone if not is_out(who)]"
      - id: surprise
        if: >-
          surprise and any([len(foes(who)) > 0 for who in standing])
          and not any(['shaken' in who.conditions for who in standing])
        then:
          - say: Surprise
          - each: side
            in: sides
            do:
              - quiet: true
                let:
                  party: "[who for who in standing if who.side == side]"
              - if: party
                then:
                  - {call: roll_surprise, with: {others: "foes(party[0])"}, pass: [party, sudden], as: check}
                  - each: who
                    in: party
                    do:
                      - set: {who.segments_lost: check.segments}
      - id: free_attacks
        each: who
        in: standing
        do:
          - quiet: true
            let:
              last_free: max([0] + [foe.segments_lost for foe in foes(who)])
          - if: last_free > who.segments_lost
            then:
              - {call: declare, pass: [who]}
              - each: segment
                in: range(who.segments_lost + 1, last_free + 1)
                do:
                  - about: The highest goes first, so the earliest segment has to be the highest.
                    turn: who
                    at: -segment
                    action: take_turn
                    pass: [segment]
                    quiet: true

  initiative:
    about: Declarations, then a d6 for each side with each character's own modifier.
    internal: true
    steps:
      - quiet: true
        let:
          standing: "[who for who in everyone if not is_out(who)]"
      - id: declarations
        each: who
        in: standing
        do:
          - {call: declare, pass: [who]}
          - call: offer_ki
            pass: [who]
            with: {die: ('initiative'), eager: who.hp < who.max_hp and not who.player_character}
      - id: dice
        each: side
        in: sides
        do:
          - quiet: true
            let:
              party: "[who for who in standing if who.side == side]"
          - if: party
            then:
              - say: "Initiative for {side}"
              - roll: {die: side_initiative_die}
              - each: who
                in: party
                do:
                  - id: personal
                    quiet: true
                    let:
                      personal: who.class.initiative[who.level] + who.initiative_bonus
                  - set: {who.initiative: die + personal}
                    quiet: true
                  - when: personal != 0
                    say: "{who} has {die} {'+' if personal > 0 else '-'} {abs(personal)} = {who.initiative}"
                  - {emit: initiative_rolled, to: who}
      - id: turns
        each: side
        in: sides
        do:
          - call: queue_side
            with:
              party: "[who for who in standing if who.side == side]"
              others: "[who for who in standing if who.side != side]"

  queue_side:
    about: Queue one side's turns. A side that is wholly ahead shares one phase.
    internal: true
    inputs:
      party: {list_of: combatant}
      others: {list_of: combatant}
    steps:
      - quiet: true
        let:
          slowest: min([who.initiative for who in party]) if party else 0
      - if: len(party) > 1 and all([slowest > other.initiative for other in others])
        then:
          - say: "Side {party[0].side} is wholly ahead, and acts in any order"
          - while: party
            do:
              - {choose: acts_next, from: party, ask: "Who acts next?", quiet: true}
              - {turn: acts_next, at: slowest, quiet: true}
              - let:
                  party: party - [acts_next]
                quiet: true
        else:
          - each: who
            in: party
            do:
              - {turn: who, at: who.initiative, quiet: true}
