# yaml-language-server: $schema=../../schemas/part.schema.json
constants:
  psychic_duel_feet: {value: 10, about: The farthest that the two may stand apart.}
  kensai_duel_bonus: {value: 2, about: To a kensai's saves against any other class.}
  insult_honor: {value: 3, about: What each of two friends loses by dueling.}

tables:
  duel_honor:
    about: The honor at stake in a psychic duel, by the loser's level less the winner's.
    rows:
      -1 or less: 0
      0:          1
      1+:         2

functions:
  duel_save_bonus:
    inputs: {who: combatant, other: combatant}
    is: kensai_duel_bonus if who.class.key == 'kensai' and other.class.key != 'kensai' else 0

actions:
  psychic_duel:
    about: Hold a contest of wills before any blow is struck. Both save against death until one of them fails.
    inputs:
      challenger: combatant
      rival: combatant
      feet: {type: int, min: 0, default: 10, about: How far apart they stand.}
      under_attack: {type: bool, default: false, about: Someone is attacking either of them.}
      friends: {type: bool, default_from: challenger.side == rival.side}
    outputs:
      winner: {one_of: [challenger, rival, nobody], default: nobody}
      honor: {type: int, default: 0, about: What the winner gains.}
    explain: []
    steps:
      - say: "{challenger} challenges {rival} to a psychic duel"
      - {call: check_psychic_duel, pass: [challenger, rival, feet, under_attack]}
      - id: insult
        if: friends
        then:
          - say: Between friends it is an insult, and costs each {insult_honor} honor.
          - change: {challenger.honor: -insult_honor, rival.honor: -insult_honor}
      - let: {staring: true, broke_off: false}
      - id: rounds
        while: staring
        do:
          - choose: breaks_off
            for: null
            ask: who breaks off and attacks
            options:
              nobody:
                about: Both hold their ground, and save again.
                steps:
                  - {call: test_will, with: {who: challenger, other: rival}, as: first}
                  - {call: test_will, with: {who: rival, other: challenger}, as: second}
                  - {when: first.saved and not second.saved, let: {winner: ('challenger')}}
                  - {when: second.saved and not first.saved, let: {winner: ('rival')}}
                  - let: {staring: first.saved and second.saved}
                  - {when: staring, say: "Neither gives way, and another round begins."}
              challenger:
                about: The challenger attacks, and so loses the duel.
                steps:
                  - say: "{challenger} breaks off and attacks."
                  - let: {winner: ('rival'), staring: false, broke_off: true}
              rival:
                about: The rival attacks, and so loses the duel.
                steps:
                  - say: "{rival} breaks off and attacks."
                  - let: {winner: ('challenger'), staring: false, broke_off: true}
      - id: outcome
        if: winner == 'nobody'
        then:
          - say: Both falter, and nobody wins.
        else:
          - call: settle_psychic_duel
            with:
              victor: challenger if winner == 'challenger' else rival
              loser: rival if winner == 'challenger' else challenger
            pass: [broke_off]
            as: stakes
          - let: {honor: stakes.honor}

  check_psychic_duel:
    about: Refuse a duel that can't be held.
    internal: true
    inputs: {challenger: combatant, rival: combatant, feet: int, under_attack: bool}
    steps:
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

  test_will:
    about: One duelist's save for one round.
    internal: true
    inputs: {who: combatant, other: combatant}
    outputs: [saved]
    explain: []
    steps:
      - {id: bonus, let: {modifier: "duel_save_bonus(who, other)"}}
      - {when: modifier != 0, say: "{who} has +{modifier} as a {who.class}."}
      - {call: save, pass: [who, modifier], with: {against: ('death')}, as: will}
      - let: {saved: will.saved}

  settle_psychic_duel:
    about: The winner's honor and the loser's choice.
    internal: true
    by: loser
    inputs: {victor: combatant, loser: combatant, broke_off: bool}
    outputs: [honor]
    steps:
      - say: "{victor} wins the duel."
      - {id: stakes, let: {honor: "duel_honor[loser.level - victor.level]"}}
      - change: {victor.honor: honor}
      - id: price
        choose: loser_choice
        for: loser
        ask: retreat and lose {honor} honor, or attack shaken
        options:
          retreat:
            about: Leave the fight, and lose as much honor as the winner gained.
            when: not broke_off
            steps:
              - say: "{loser} retreats."
              - change: {loser.honor: -honor}
              - {apply: retreated, to: loser}
          attack:
            about: Fight, at a penalty to initiative, to hit and to saves for the whole battle.
            steps: [{say: "{loser} fights, shaken."}, {apply: shaken, to: loser}]
