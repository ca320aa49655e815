# yaml-language-server: $schema=../../schemas/part.schema.json
examples:
  - name: the staredown runs until either chooses to strike
    covers: [8, 9, 10]
    sides: {east: [swordsman], west: [bujin]}
    play:
      - {start: true, expect: {swordsman.rounds_stared: 0}}
      - {auto: round}
      - {auto: round, expect: {swordsman.rounds_stared: 2, bujin.rounds_stared: 2}}
      - {do: attack, inputs: {attacker: swordsman, target: bujin}, refused: true}
      - auto: turn
        choices: {intent: [stare, strike]}
        rolls: [7, 2, 4]                      # the bujin chose to strike, so he rolls first
        expect: {swordsman.hp: 18, bujin.hp: 24}

  - name: left alone, they stare for five rounds, and both die
    covers: [9, 10]
    sides: {east: [swordsman], west: [bujin]}
    play:
      - {start: true}
      - {auto: end, rolls: [14, 12, 3, 5], expect: {swordsman.hp: 0, bujin.hp: 0, this_round: 6}}

  - name: an attack by a third party ends the duel, and initiative is rolled
    covers: [8]
    sides: {east: [swordsman], west: [bujin, ashigaru]}
    play:
      - {start: true}
      - {next: true, expect: {bujin.rounds_stared: 1}}
      - do: attack
        inputs: {attacker: ashigaru, target: swordsman}
        rolls: [10, 4]
        expect: {swordsman.hp: 26, bujin.rounds_stared: 0, len(bujin.conditions.staring): 0}
      - {next: true, rolls: [6, 1]}
      - {auto: turn, rolls: [11, 2], expect: {bujin.hp: 21}}

  - name: a bandit loses patience and breaks in
    covers: [8]
    sides: {east: [swordsman], west: [{like: bujin, patience: 4}, bandit]}
    play:
      - {start: true}
      - {auto: round}
      - {auto: round}
      - {auto: round, expect: {swordsman.rounds_stared: 3}}
      - {auto: turn, rolls: [2, 5], expect: {swordsman.rounds_stared: 0, len(swordsman.conditions.staring): 0}}

  - name: left alone, a duelist whose side has more men stares for only one round
    sides: {east: [swordsman], west: [bujin, ashigaru]}
    play:
      - {start: true}
      - {auto: round, expect: {swordsman.rounds_stared: 1}}
      - {auto: turn, rolls: [2, 2, 1, 6], expect: {len(swordsman.conditions.staring): 0}}

  - name: a first strike at someone else breaks the duel, and gains nothing from the staring
    covers: [8]
    sides: {east: [swordsman], west: [bujin, ashigaru]}
    play:
      - {start: true}
      - {next: true}
      - do: first_strike
        inputs: {first: swordsman, second: ashigaru}
        rolls: [12, 1, 2]
        expect: {second_multiplier: 1, len(bujin.conditions.staring): 0}

  - name: both still stand and stare again, from nothing
    covers: [15]
    sides: {east: [swordsman], west: [bujin]}
    play:
      - {start: true}
      - {next: true}
      - {next: true}
      - {do: first_strike, inputs: {first: swordsman, second: bujin}, rolls: [11, 1, 1], expect: {second_takes: 6}}
      - {next: true, choices: {after_strike: [stare, stare]}, expect: {bujin.rounds_stared: 0}}
      - {next: true}
      - {do: first_strike, inputs: {first: swordsman, second: bujin}, rolls: [11, 1, 1], expect: {second_takes: 4}}

  - name: one would rather fight on, and a tie for initiative lets both blows land
    covers: [15]
    sides: {east: [{like: swordsman, name: goro, hp: 3}], west: [{like: bujin, name: kenji, hp: 3}]}
    play:
      - {start: true}
      - {do: first_strike, inputs: {first: goro, second: kenji}, rolls: [1, 1]}
      - {next: true, choices: {after_strike: [stare, fight]}, rolls: [4, 4]}
      - {auto: end, rolls: [11, 2, 7, 5], expect: {kenji.hp: 0, goro.hp: -2}}

  - name: a normal attack after the strike is a choice to fight on
    covers: [15]
    sides: {east: [swordsman], west: [bujin]}
    play:
      - {start: true}
      - {do: first_strike, inputs: {first: swordsman, second: bujin}, rolls: [1, 1]}
      - do: attack
        inputs: {attacker: bujin, target: swordsman}
        rolls: [7, 6]
        expect: {damage: 6, len(swordsman.conditions.blades_crossed): 0}

  - name: a fight may open with no duel, and turn into one
    covers: [8]
    sides: {east: [swordsman], west: [bujin]}
    play:
      - {start: true, inputs: {duel: false}, rolls: [5, 2]}
      - {do: face_off, inputs: {first: swordsman, second: bujin}}
      - {auto: round, expect: {swordsman.rounds_stared: 1, bujin.hp: 24}}

  - name: when one duelist falls, his friends fight on normally
    covers: [15]
    sides: {east: [swordsman], west: [bujin, ashigaru]}
    play:
      - {start: true, inputs: {bujin.hp: 2}}
      - {do: first_strike, inputs: {first: swordsman, second: bujin}, rolls: [11, 1, 1]}
      - {next: true, rolls: [1, 6], expect: {len(swordsman.conditions.blades_crossed): 0}}
      - {auto: turn, rolls: [10, 5], expect: {swordsman.hp: 25}}

  - name: a staredown that outlasts the fight leaves no count behind
    covers: [9]
    sides: {east: [swordsman, bujin, hothead], west: [ashigaru]}
    play:
      - {start: true, inputs: {duel: false}, rolls: [6, 1]}
      - {do: face_off, inputs: {first: swordsman, second: bujin}}
      - {auto: round, rolls: [1, 1], expect: {bujin.rounds_stared: 1}}
      - {do: attack, inputs: {attacker: hothead, target: ashigaru}, rolls: [20, 10]}
      - {next: true, expect: {bujin.rounds_stared: 0}}

  - name: left alone, one who hides his skill shows it in the first strike
    covers: [6]
    sides: {east: [wanderer], west: [{like: swordsman, patience: 0}]}
    play:
      - {start: true}
      - {auto: turn, rolls: [1, 4, 2], expect: {swordsman.hp: 27, wanderer.to_hit: 6}}

  - name: left alone, a master gives a weaker man only one round to stare
    covers: [10]
    sides: {east: [iai_master], west: [bujin]}
    play:
      - {start: true}
      - {auto: round, rolls: []}
      - {auto: turn, rolls: [5, 1, 3], expect: {bujin.hp: 16}}

  # In a tie, what one does oneself counts at once, in turn or out of it.

  - name: a failure to read in a tie bars another try
    covers: [5]
    sides: {east: [swordsman], west: [bujin]}
    play:
      - {start: true, inputs: {duel: false}, rolls: [3, 3]}
      - {do: assess, inputs: {observer: bujin, subject: swordsman, fighting: false}, rolls: [6]}
      - {do: assess, inputs: {observer: bujin, subject: swordsman, fighting: false}, refused: true}
      - {auto: turn, rolls: [1]}
      - do: assess
        inputs: {observer: bujin, subject: swordsman, fighting: false}
        rolls: [2]
        expect: {success: true}

  - name: one who begins to hold back in a tie attacks with the lower bonus
    covers: [6]
    sides: {east: [swordsman], west: [bujin]}
    play:
      - {start: true, inputs: {duel: false}, rolls: [3, 3]}
      - {do: hold_back, inputs: {fighter: bujin, bonus: 1}}
      - {do: attack, inputs: {attacker: bujin, target: swordsman}, rolls: [8], expect: {hit: false}}
      - {do: attack, inputs: {attacker: bujin, target: swordsman}, rolls: [9, 1], expect: {hit: true}}

  - name: a duel begun in a tie binds both, and so does its first strike
    covers: [8, 10, 15]
    sides: {east: [swordsman], west: [bujin]}
    play:
      - {start: true, inputs: {duel: false}, rolls: [3, 3]}
      - {do: face_off, inputs: {first: swordsman, second: bujin}}
      - {do: attack, inputs: {attacker: bujin, target: swordsman}, refused: true}
      - {do: first_strike, inputs: {first: swordsman, second: bujin}, rolls: [1, 1]}
      - {do: fight_on, inputs: {duelist: bujin}, expect: {len(swordsman.conditions): 0}}
