# yaml-language-server: $schema=../../schemas/part.schema.json
constants:
  psychic_duel_feet: {value: 10, about: The farthest that the two may stand apart.}
  kensai_duel_bonus: {value: 2, about: To a kensai's saves against any other class.}
  insult_honor: {value: 3, about: What each of two friends loses by dueling.}

tables:
  duel_honor:
    about: The honor at stake, by the loser's level less the winner's.
    rows:
      -1 or less: 0
      0:          1
      1+:         2

actions:
  psychic_duel:
    about: A contest of wills before any blow is struck.
    inputs:
      challenger: combatant
      rival: combatant
      feet: {type: int, min: 0, default: 10, about: How far apart they stand.}
      under_attack: {type: bool, default: false, about: Someone is attacking either of them.}
      friends: {type: bool, default_from: challenger.side == rival.side}
    steps:
      - say: "{challenger} challenges {rival} to a psychic duel"
      - require: challenger != rival
        otherwise: A psychic duel is one against one
      - each: duelist
        in: "[challenger, rival]"
        do:
          - require: duelist.humanoid and minds[duelist.intelligence] != 'bestial'
            otherwise: "{duelist} is not an intelligent human or humanoid"
          - require: not duelist.crossed_weapons
            otherwise: "{duelist} has already crossed weapons in this encounter"
          - require: duelist.hp > 0
            otherwise: "{duelist} is down"
      - require: feet <= psychic_duel_feet
        otherwise: "They must stand within {psychic_duel_feet} feet of each other"
      - require: not under_attack
        otherwise: Nobody can hold a psychic duel while under attack
      - id: insult
        if: friends
        then:
          - say: Between friends it is an insult
          - set:
              challenger.honor: challenger.honor - insult_honor
              rival.honor: rival.honor - insult_honor

      - let: {winner: ('nobody'), honor: 0, staring: true, broke_off: false}
      - id: rounds
        while: staring
        do:
          - choose: breaks_off
            from: ['nobody', 'challenger', 'rival']
            ask: Does either break off and attack?
            quiet: true
          - if: breaks_off == 'nobody'
            then:
              - {call: test_will, with: {who: challenger, other: rival}, as: first}
              - {call: test_will, with: {who: rival, other: challenger}, as: second}
              - quiet: true
                let:
                  staring: first.saved and second.saved
                  winner: "'nobody' if first.saved == second.saved else 'challenger' if first.saved else 'rival'"
              - when: staring
                say: Neither gives way, and another round begins
            else:
              - say: "{challenger if breaks_off == 'challenger' else rival} breaks off and attacks"
              - quiet: true
                let:
                  staring: false
                  broke_off: true
                  winner: "'rival' if breaks_off == 'challenger' else 'challenger'"

      - id: outcome
        if: winner == 'nobody'
        then:
          - say: Both falter, and nobody wins
        else:
          - call: settle_psychic_duel
            with:
              victor: challenger if winner == 'challenger' else rival
              loser: rival if winner == 'challenger' else challenger
            pass: [broke_off]
            as: stakes
          - let: {honor: stakes.honor}
            quiet: true
    outputs:
      winner: {one_of: [challenger, rival, nobody]}
      honor: {type: int, about: What the winner gains.}

  test_will:
    about: One duelist's save for one round.
    internal: true
    inputs: {who: combatant, other: combatant}
    steps:
      - id: bonus
        quiet: true
        let:
          modifier: kensai_duel_bonus if who.class.key == 'kensai' and other.class.key != 'kensai' else 0
      - when: modifier != 0
        say: "{who} has +{modifier} as a kensai"
      - call: save
        pass: [who, modifier]
        with: {against: ('death')}
        as: will
      - let: {saved: will.saved}
        quiet: true
    outputs: [saved]

  settle_psychic_duel:
    about: The winner's honor and the loser's choice.
    internal: true
    by: loser
    inputs: {victor: combatant, loser: combatant, broke_off: bool}
    steps:
      - say: "{victor} wins the duel"
      - id: stakes
        let:
          honor: duel_honor[loser.level - victor.level]
      - set: {victor.honor: victor.honor + honor}
      - choose: loser_choice
        from: "['attack'] if broke_off else ['retreat', 'attack']"
        ask: "Does {loser} retreat and lose {honor} honor, or attack shaken?"
      - id: price
        if: loser_choice == 'retreat'
        then:
          - set: {loser.honor: loser.honor - honor}
          - {apply: retreated, to: loser}
        else:
          - {apply: shaken, to: loser}
    outputs: [honor]
