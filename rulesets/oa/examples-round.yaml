# yaml-language-server: $schema=../../schemas/part.schema.json
examples:
  - name: a side is surprised on 1 or 2
    covers: [2]
    action: surprise
    inputs: {first: kensai, second: bushi}
    rolls: [3, 2]
    expect: {first_surprised: false, second_surprised: true, first_free_attacks: 2}

  - name: the referee rules surprise out
    covers: [2]
    action: surprise
    inputs: {first: kensai, second: bushi, possible: false}
    rolls: []
    expect: {first_surprised: false, second_surprised: false}

  - name: when both are surprised, the difference counts
    covers: [3]
    action: surprise
    inputs: {first: kensai, second: bushi}
    rolls: [2, 1]
    expect: {first_surprised: true, second_surprised: true, first_free_attacks: 0, second_free_attacks: 1}

  - name: iaijutsu lowers the other party's die
    covers: [4]
    action: surprise
    inputs: {first: kensai, first.iaijutsu: true, second: bushi, sudden: true}
    rolls: [3, 3]
    expect: {first_surprised: false, second_surprised: true}

  - name: with iaijutsu on both sides, both dice drop
    covers: [4]
    action: surprise
    inputs: {first: sword_master, second: sword_master, sudden: true}
    rolls: [1, 3]
    expect: {first_surprised: true, second_surprised: true, first_free_attacks: 1}

  - name: a 2 that iaijutsu lowers still costs two segments
    covers: [3, 4]
    action: surprise
    inputs: {first: samurai, second: sword_master, sudden: true}
    rolls: [2, 6]
    expect: {first_surprised: true, second_free_attacks: 2}

  - name: and both free attacks are made in a fight
    covers: [3, 4]
    sides: {guards: [samurai], master: [{like: bushi, name: master, iaijutsu: true}]}
    play:
      - {start: true, inputs: {sudden: true}, rolls: [2, 6]}
      - {auto: turn, rolls: [16, 2], expect: {samurai.hp: 8, this_round: 0}}
      - {auto: turn, rolls: [16, 3, 1, 6], expect: {samurai.hp: 5, this_round: 1}}

  - name: iaijutsu does nothing once weapons are drawn
    covers: [5]
    action: surprise
    inputs: {first: sword_master, second: bushi}
    rolls: [3, 3]
    expect: {second_surprised: false}

  - name: two free segments come before any initiative
    covers: [1, 3, 4]
    sides: {master: [{like: bushi, name: master, iaijutsu: true}], guards: [samurai]}
    play:
      - {start: true, inputs: {sudden: true}, rolls: [3, 3], expect: {this_round: 0}}
      - {auto: turn, rolls: [16, 2], expect: {samurai.hp: 8, this_round: 0}}
      - {auto: turn, rolls: [16, 3, 1, 6], expect: {samurai.hp: 5, this_round: 1}}

  - name: the higher die goes first
    covers: [6]
    sides: {east: [samurai], west: [bushi]}
    play:
      - {start: true, rolls: [3, 3, 2, 5]}
      - {auto: turn, rolls: [16, 10], expect: {samurai.hp: 0, bushi.hp: 8}}

  - name: the kensai and the enemy act in one instant, then the other two (the author's example)
    covers: [7, 8, 9]
    sides: {party: [kensai, samurai, shukenja], enemy: [{like: samurai, name: foe, count: 2, ki: 0}]}
    play:
      - start: true
        rolls: [3, 3, 3, 4]
        expect: {kensai.initiative: 4, foe_1.initiative: 4, samurai.initiative: 3, shukenja.initiative: 3}
      - {auto: turn, rolls: [16], expect: {foe_1.hp: 0, kensai.ki: 0}}
      - {auto: turn, rolls: [13, 4], expect: {kensai.hp: 5}}
      - {auto: turn, rolls: [13, 1], expect: {kensai.hp: 4}}
      - {auto: turn, rolls: [13, 1], expect: {foe_2.hp: 3, samurai.ki: 0}}

  - name: a kensai among the enemy acts first, at 5 (the author's example)
    covers: [7]
    sides: {party: [kensai, samurai, shukenja], enemy: [{like: samurai, name: foe}, {like: kensai, name: rival}]}
    play:
      - start: true
        rolls: [3, 3, 3, 4]
        expect: {rival.initiative: 5, kensai.initiative: 4, foe.initiative: 4, samurai.initiative: 3}
      - {auto: turn, rolls: [13], expect: {kensai.hp: -1, rival.ki: 0}}

  - name: a side that is wholly ahead picks its own order
    covers: [7]
    sides: {party: [kensai, bushi], enemy: [samurai]}
    play:
      - {start: true, rolls: [3, 3, 5, 2], choices: {acts_next: [bushi]}}
      - {auto: turn, rolls: [16, 3], expect: {samurai.hp: 7, kensai.ki: 1}}

  - name: a kensai's modifier grows, and a wu jen is quick once a day at any level
    covers: [8]
    sides: {east: [{like: kensai, level: 5}, sword_master], west: [{like: wu_jen, level: 6}]}
    play:
      - start: true
        inputs: {surprise: false}
        choices: {ki: [spend]}
        rolls: [1, 2]
        expect: {kensai.initiative: 3, sword_master.initiative: 4, wu_jen.initiative: 5, wu_jen.ki: 0}
      - {next: true}
      - {next: true}
      - {next: true, rolls: [1, 2], expect: {wu_jen.initiative: 2}}

  - name: two who tie can kill each other
    covers: [9]
    sides: {east: [bushi], west: [{like: bushi, name: twin}]}
    play:
      - {start: true, rolls: [3, 3, 4, 4]}
      - {auto: round, rolls: [14, 8, 14, 9], expect: {twin.hp: 0, bushi.hp: -1}}

  - name: a disarming is declared before initiative, and costs the victim his turn
    covers: [1, 15]
    sides: {east: [bushi], west: [samurai]}
    play:
      - {start: true, rolls: [3, 3, 6, 1], choices: {intent: [disarm, attack]}, expect: {bushi.declared: disarm}}
      - {auto: turn, rolls: [16, 14, 2], expect: {"'disarmed' in samurai.conditions": true}}
      - {auto: turn, rolls: [1, 6], expect: {len(samurai.conditions): 0, this_round: 2}}

  - name: an unhorsing is declared before initiative, and the rider reins in to shoot
    covers: [1, 31]
    sides: {foot: [pikeman], horse: [{like: horse_archer, horsemanship: false}]}
    play:
      - {start: true, rolls: [3, 3, 1, 6], expect: {pikeman.declared: unhorse}}
      - {auto: turn, rolls: [9, 1, 8], expect: {pikeman.hp: 1, horse_archer.ki: 2}}
      - {auto: turn, rolls: [16, 3, 1, 6], expect: {horse_archer.mounted: false, horse_archer.hp: 17}}

  - name: the referee may allow by hand what was not declared
    sides: {foot: [{like: pikeman, intent: attack}], horse: [horse_archer]}
    play:
      - {start: true, rolls: [3, 3, 6, 1]}
      - {do: unhorse, inputs: {attacker: pikeman, target: horse_archer}, rolls: [1], expect: {unhorsed: false}}
      - {do: disarm, inputs: {attacker: pikeman, target: horse_archer}, rolls: [1], expect: {hit: false}}

  - name: spent ki stays spent when the fight ends, until a rest
    covers: [13]
    sides: {east: [{like: samurai, level: 2, conditions: [shaken, disarmed, recovering_weapon]}], west: [bushi]}
    play:
      - {start: true, rolls: [6, 1]}
      - {do: use_ki, inputs: {who: samurai}}
      - do: spell
        inputs: {caster: samurai, target: bushi, dice: 8}
        rolls: [2]
      - {next: true, expect: {samurai.ki: 1, len(samurai.conditions): 0, samurai.crossed_weapons: false}}
      - {do: rest, inputs: {who: samurai}, expect: {samurai.ki: 2}}
