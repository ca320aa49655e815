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
  on_side: {inputs: {group: {list_of: combatant}, side: text}, is: "[who for who in group if who.side == side]"}
  is_player_character: {inputs: {who: combatant}, is: is_player(who) or who.player_character}
  spokesman:
    about: Who rolls and chooses for a party. It is its first player character who can act, or else anyone who can.
    inputs: {party: {list_of: combatant}}
    is: >-
      ([who for who in party if (is_player(who) or who.player_character) and can_act(who)]
      + (party if can_act(party[0]) else [who for who in party if can_act(who)] + party))[0]
  segments_for: {inputs: {die: int}, is: "surprise_segments[die] if die <= surprised_on else 0"}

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
      - if: possible and not (first.conditions.shaken or second.conditions.shaken)
        then:
          - {call: roll_surprise, with: {party: [first], others: [second]}, pass: [sudden], as: one}
          - {call: roll_surprise, with: {party: [second], others: [first]}, pass: [sudden], as: two}
          - let: {first_loses: one.segments, second_loses: two.segments}
        else:
          - say: There is no surprise roll.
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
      - {when: "sudden and any([foe.iaijutsu for foe in others])", let: {surprise: die - iaijutsu_penalty}}
      - about: A lower die costs fewer segments, but iaijutsu must never help its victim.
        let:
          segments: max(segments_for(surprise), segments_for(die))
      - {when: segments == 0, say: "{party[0]}'s side is not surprised."}
      - {when: segments > 0, say: "{party[0]}'s side is surprised for {segments} segment{'s' if segments > 1 else ''}."}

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
      - let: {standing: standing(everyone)}
      - id: surprise
        if: surprise and standing and foes(standing[0]) and not [who for who in standing if who.conditions.shaken]
        then:
          - say: The sides check for surprise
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
          - let: {last_free: "max([0] + [foe.segments_lost for foe in foes(who)])"}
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
      - let:
          standing: "[who for who in everyone if not is_out(who)]"
          battered: "[who for who in standing if who.being_subdued]"
      - {id: declarations, each: who, in: standing, do: [{call: declare, pass: [who, battered]}]}
      - each: who
        in: "[who for who in standing if who.ki > 0 and ki_helps(who, 'initiative') and can_act(who)]"
        do: [{call: offer_ki, pass: [who], with: {die: ('initiative'), eager: in_a_hurry(who)}}]
      - id: dice
        each: side
        in: sides
        do:
          - let: {party: "on_side(standing, side)"}
          - if: party
            then:
              - {roll: {die: side_initiative_die}, for: spokesman(party), ask: "initiative for {side}"}
              - each: who
                in: party
                do:
                  - {id: personal, let: {personal: "who.class.initiative[who.level] + who.initiative_bonus"}}
                  - set: {who.initiative: die + personal}
                  - {emit: initiative_rolled, to: who}
      - {id: turns, each: side, in: sides, do: [{call: queue_side, with: {party: "on_side(standing, side)"}}]}

  queue_side:
    about: Queue one side's turns. A side that is wholly ahead shares one phase, and acts in any order that it likes.
    internal: true
    inputs: {party: {list_of: combatant}}
    explain: []
    steps:
      - let: {phase: "min([who.initiative for who in party]) if party else 0"}
      - if: len(party) > 1 and not [foe for foe in foes(party[0]) if foe.initiative >= phase]
        quiet: true
        then:
          - let: {waiting: "[who for who in party if can_act(who)]", order: [], leader: spokesman(party)}
          - while: waiting
            do:
              - {choose: acts_next, from: waiting, for: leader, ask: who acts next}
              - let: {waiting: "waiting - [acts_next]", order: "order + [acts_next]"}
          - {each: who, in: order + (party - order), do: [{turn: who, at: phase}]}
        else:
          - {each: who, in: party, do: [{turn: who, at: who.initiative}]}
