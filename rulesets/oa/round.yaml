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

functions:
  in_the_fight: {is: "[who for who in everyone if not is_out(who)]"}
  on_side: {inputs: {group: {list_of: combatant}, side: text}, is: "[who for who in group if who.side == side]"}
  is_player_character: {inputs: {who: combatant}, is: is_player(who) or who.player_character}
  spokesman:              # rolls and chooses for a party: its first player character, or else its first member
    inputs: {party: {list_of: combatant}}
    is: ([who for who in party if is_player_character(who)] + party)[0]
  anyone_shaken: {inputs: {group: {list_of: combatant}}, is: "any(['shaken' in who.conditions for who in group])"}
  anyone_has_iaijutsu: {inputs: {group: {list_of: combatant}}, is: "any([who.iaijutsu for who in group])"}
  segments_for: {inputs: {die: int}, is: "surprise_segments[die] if die <= surprised_on else 0"}
  last_free_segment: {inputs: {who: combatant}, is: "max([0] + [foe.segments_lost for foe in foes(who)])"}
  lowest_initiative: {inputs: {party: {list_of: combatant}}, is: "min([who.initiative for who in party])"}
  ahead_of_all:
    inputs: {initiative: int, others: {list_of: combatant}}
    is: all([initiative > other.initiative for other in others])

actions:
  surprise:
    about: See whether either of two parties is surprised. One member stands for each, with iaijutsu if any has it.
    inputs:
      first: combatant
      second: combatant
      sudden: {type: bool, default: false, about: "A peaceful scene turns violent, so iaijutsu counts."}
      possible: {type: bool, default: true, about: The referee may rule surprise out.}
    outputs: [first_surprised, second_surprised, first_free_attacks, second_free_attacks]
    explain: []
    steps:
      - say: "{first} and {second} check for surprise"
      - if: possible and not anyone_shaken([first, second])
        then:
          - {call: roll_surprise, with: {party: [first], others: [second]}, pass: [sudden], as: one}
          - {call: roll_surprise, with: {party: [second], others: [first]}, pass: [sudden], as: two}
          - let: {first_loses: one.segments, second_loses: two.segments}
        else:
          - say: There is no surprise roll
          - let: {first_loses: 0, second_loses: 0}
      - let:
          first_surprised: first_loses > 0
          second_surprised: second_loses > 0
          first_free_attacks: max(0, second_loses - first_loses)
          second_free_attacks: max(0, first_loses - second_loses)

  roll_surprise:
    about: One party's surprise die.
    internal: true
    inputs:
      party: {list_of: combatant}
      others: {list_of: combatant}
      sudden: bool
    outputs: [segments]
    explain: [die, surprise]
    steps:
      - {id: die, roll: {die: surprise_die}, for: spokesman(party), ask: surprise}
      - let: {surprise: die}
      - {when: sudden and anyone_has_iaijutsu(others), let: {surprise: die - iaijutsu_penalty}}
      - about: A lower die costs fewer segments, but iaijutsu must never help its victim.
        let:
          segments: max(segments_for(surprise), segments_for(die))
      - {when: segments == 0, say: "{party}: not surprised"}
      - {when: segments > 0, say: "{party}: surprised for {segments} segment{'' if segments == 1 else 's'}"}

  open_fight:
    about: A psychic duel if there is one, then surprise and the free attacks that it gives.
    internal: true
    inputs:
      surprise: {type: bool, default: true, about: The referee may rule surprise out.}
      sudden: {type: bool, default: false, about: "A peaceful scene turns violent, so iaijutsu counts."}
      challenger: {type: combatant, optional: true, about: Opens with a psychic duel against the rival.}
      rival: {type: combatant, optional: true}
    explain: []
    steps:
      - require: (challenger == null) == (rival == null)
        otherwise: A psychic duel needs both a challenger and a rival
      - {when: challenger != null, call: psychic_duel, pass: [challenger, rival]}
      - let: {standing: in_the_fight()}
      - id: surprise
        if: surprise and standing and foes(standing[0]) and not anyone_shaken(standing)
        then:
          - say: Surprise
          - each: side
            in: sides
            do:
              - let: {party: "on_side(standing, side)"}
              - if: party
                then:
                  - {call: roll_surprise, with: {others: "foes(party[0])"}, pass: [party, sudden], as: check}
                  - {each: who, in: party, do: [{set: {who.segments_lost: check.segments}}]}
      - id: free_attacks
        each: who
        in: standing
        do:
          - let: {last_free: last_free_segment(who)}
          - if: last_free > who.segments_lost
            then:
              - {call: declare, pass: [who]}
              - about: The highest goes first, so the earliest segment has to be the highest.
                each: segment
                in: range(who.segments_lost + 1, last_free + 1)
                do: [{turn: who, at: -segment, action: take_turn, pass: [segment], quiet: true}]

  initiative:
    about: Declarations, then a d6 for each side with each character's own modifier.
    internal: true
    explain: [die]
    steps:
      - let: {standing: in_the_fight()}
      - id: declarations
        each: who
        in: standing
        do:
          - {call: declare, pass: [who]}
          - {call: offer_ki, pass: [who], with: {die: ('initiative'), eager: in_a_hurry(who)}}
      - id: dice
        each: side
        in: sides
        do:
          - let: {party: "on_side(standing, side)"}
          - if: party
            then:
              - say: "Initiative for {side}"
              - {roll: {die: side_initiative_die}, for: spokesman(party), ask: "initiative for {side}"}
              - each: who
                in: party
                do:
                  - {id: personal, let: {personal: "who.class.initiative[who.level] + who.initiative_bonus"}}
                  - set: {who.initiative: die + personal}
                  - when: personal != 0
                    say: "{who} has {die} {'+' if personal > 0 else '-'} {abs(personal)} = {who.initiative}"
                  - {emit: initiative_rolled, to: who}
      - id: turns
        each: side
        in: sides
        do:
          - let: {party: "on_side(standing, side)"}
          - {call: queue_side, pass: [party], with: {others: standing - party}}

  queue_side:
    about: Queue one side's turns. A side that is wholly ahead shares one phase.
    internal: true
    inputs:
      party: {list_of: combatant}
      others: {list_of: combatant}
    explain: []
    steps:
      - if: len(party) > 1 and ahead_of_all(lowest_initiative(party), others)
        then:
          - say: "Side {party[0].side} is wholly ahead, and acts in any order"
          - let: {phase: lowest_initiative(party), waiting: party}
          - while: waiting
            quiet: true
            do:
              - {choose: acts_next, from: waiting, for: spokesman(party), ask: who acts next}
              - {turn: acts_next, at: phase}
              - let: {waiting: "waiting - [acts_next]"}
        else:
          - {each: who, in: party, do: [{turn: who, at: who.initiative, quiet: true}]}
