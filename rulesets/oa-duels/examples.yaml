# yaml-language-server: $schema=../../schemas/part.schema.json
examples:
  - name: a first strike hits by the attack tables, against a descending AC
    action: first_strike
    inputs: {first: kensai, second: samurai, rounds: 5}
    rolls: [15, 13, 2]                        # the kensai needs 16 against AC 4, the samurai 13 against AC 7
    expect: {first_multiplier: 6, second_multiplier: 0, first_takes: 12, first.hp: -3}

  - name: level counts toward the margin
    action: first_strike
    inputs: {first: kensai, first.level: 8, second: samurai, rounds: 5}
    rolls: [14, 14, 3, 4]                     # level 8 is +7, so 21 against 14
    expect: {first_multiplier: 2, second_multiplier: 6, first_takes: 8, second_takes: 18}

  - name: iaijutsu is Fast Draw
    action: first_strike
    inputs: {first: bushi, first.drawn: false, second: kensai, second.drawn: false, second.iaijutsu: true, rounds: 1}
    rolls: [16, 14, 3]
    expect: {first_takes: 6, second_takes: 0, first.drawn: true}

  - name: ki is multiplied too
    action: first_strike
    inputs: {first: kensai, second: samurai, rounds: 2}
    choices: {ki: [spend, spend]}
    rolls: [16, 13, 1]                        # 16 each, with the samurai's +3; the kensai rolls no damage
    expect: {second_takes: 30, first_takes: 21, first.ki: 0, second.ki: 0}

  - name: a first strike is in earnest, even if it misses
    action: first_strike
    inputs: {first: kensai, second: samurai, second.subdual: 4, rounds: 0}
    rolls: [1, 1]
    expect: {second.subdual: 0, second.crossed_weapons: true}

  - name: a wise samurai of level 4 reads a master
    action: assess
    inputs: {observer: samurai, observer.level: 4, observer.wisdom: 15, subject: sword_master}
    rolls: [4]
    expect: {rounds: 4, needed: 4, success: true, base_seen: 8}

  - name: a master at rest hides his skill with a save against death
    action: assess
    inputs: {observer: samurai, observer.level: 5, subject: sword_master, subject.holds_back_to: 2, fighting: false}
    rolls: [8, 2]
    expect: {needed: 2, total_seen: 2}

  - name: holding back weakens a normal attack
    action: attack
    inputs: {attacker: kensai, attacker.level: 5, attacker.holds_back_to: 0, target: bushi}
    rolls: [13]                               # he needs 10, but gives up his +4
    expect: {hit: false}

  - name: an attack or a spell from outside breaks up a staredown
    sides: {east: [kensai], west: [samurai, bushi, wu_jen]}
    play:
      - {do: face_off, inputs: {first: kensai, second: samurai}}
      - {do: attack, inputs: {attacker: kensai, target: samurai}, refused: true}
      - {do: attack, inputs: {attacker: bushi, target: kensai}, rolls: [2]}
      - {do: face_off, inputs: {first: kensai, second: samurai}}
      - {do: spell, inputs: {caster: wu_jen, target: kensai}, rolls: [2], expect: {len(samurai.conditions.staring): 0}}

  - name: so does a try at unhorsing
    sides: {east: [{like: kensai, name: rider, mounted: true}], west: [samurai, pikeman]}
    play:
      - {do: face_off, inputs: {first: rider, second: samurai}}
      - do: unhorse
        inputs: {attacker: pikeman, target: rider}
        rolls: [2]
        expect: {len(samurai.conditions.staring): 0}

  - name: a duel has no surprise or initiative, but the fight after it has initiative
    sides: {east: [kensai], west: [samurai]}
    play:
      - {start: true, inputs: {duel: true}}
      - {auto: round}
      - {auto: round, expect: {kensai.rounds_stared: 2}}
      - do: first_strike
        inputs: {first: kensai, second: samurai}
        choices: {ki: [keep, keep]}
        rolls: [16, 1, 2]
        expect: {samurai.hp: 4}
      - {next: true, rolls: [3, 3]}           # badly hurt, the samurai will not stare again; the kensai has +1
      - {auto: turn, choices: {ki: [keep]}, rolls: [16, 3], expect: {samurai.hp: 1}}

  - name: a disarmed duelist spends a round of the staredown on his weapon, and the strike waits for him
    sides: {east: [{like: bushi, patience: 0}], west: [{like: samurai, conditions: [disarmed]}]}
    play:
      - {start: true, inputs: {duel: true}}
      - {auto: round, rolls: [], expect: {len(samurai.conditions.disarmed): 0}}
      - {auto: round, rolls: [16, 1, 5], expect: {samurai.hp: 0}}

  - name: in a tie, a duel binds both at once, and the second's ki helps his first strike
    sides: {east: [bushi], west: [samurai]}
    play:
      - {start: true, inputs: {surprise: false}, rolls: [3, 3]}
      - {do: face_off, inputs: {first: bushi, second: samurai}}
      - {do: attack, inputs: {attacker: samurai, target: bushi}, refused: true}
      - do: first_strike
        inputs: {first: bushi, second: samurai}
        choices: {ki: [spend]}
        rolls: [1, 11, 1]                     # he needs 14, and has +3 to hit and +6 damage
        expect: {first_takes: 7}

  - name: holding back counts at once in a tie
    sides: {east: [bushi], west: [{like: samurai, level: 5}]}
    play:
      - {start: true, inputs: {surprise: false}, rolls: [3, 3]}
      - {do: hold_back, inputs: {fighter: samurai, bonus: 0}}
      - {do: attack, inputs: {attacker: samurai, target: bushi}, rolls: [13], expect: {hit: false}}
      - {do: attack, inputs: {attacker: samurai, target: bushi}, rolls: [14, 1], expect: {hit: true}}

  - name: another weapon, once drawn, is ready for a first strike
    action: draw_weapon
    inputs: {who: samurai, who.weapons: [katana, wakizashi], who.drawn: false}
    expect: {who.weapon: wakizashi, who.drawn: true}

  - name: a rest is that of Oriental Adventures, which heals 1 a day and restores ki
    action: rest
    inputs: {who: sword_master, who.hp: 10, who.ki: 0, days: 3}
    expect: {who.hp: 13, who.ki: 9}

  - name: a ruling counts in a first strike, and a natural 20 does no more than its damage
    action: first_strike
    inputs: {first: bushi, second: samurai, rounds: 1}
    plus: [2]
    rolls: [14, 20, 1, 1]                     # the bushi needs 16
    expect: {first_takes: 2, second_takes: 1, second.struck_true: false}

  - name: left alone, a duelist spends his ki on the first strike
    sides: {east: [{like: kensai, patience: 0}], west: [bushi]}
    play:
      - {start: true, inputs: {duel: true}}
      - {auto: turn, rolls: [14, 2], expect: {bushi.hp: -2, kensai.ki: 0}}
