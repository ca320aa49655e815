# yaml-language-server: $schema=../../schemas/part.schema.json
examples:
  - name: a ruling counts toward the hit, and not toward the damage
    covers: [10]
    action: attack
    inputs: {attacker: kensai, target: bushi}
    plus: [2]
    rolls: [12, 5]
    expect: {hit: true, damage: 5}

  - name: a named row counts, here for a shot from a boat or a cart
    action: attack
    inputs: {attacker: horse_archer, target: bushi, pace: 0}
    plus: [moving_horse]
    rolls: [12]                               # he needs 12
    expect: {hit: false}

  - name: a natural 20 disarms no better than any other hit
    covers: [14]
    action: disarm
    inputs: {attacker: kensai, target: bushi}
    rolls: [20, 15]
    expect: {hit: true, dropped: false, target.hp: 8}

  - name: a ruling helps an unhorsing
    action: unhorse
    inputs: {attacker: pikeman, target: horse_archer}
    plus: [1]
    rolls: [15, 18]
    expect: {threatened: true}

  - name: strength and magic do not
    covers: [32]
    action: unhorse
    inputs: {attacker: pikeman, attacker.strength_to_hit: 2, target: horse_archer, weapon: {like: long_spear, magic: 2}}
    rolls: [15]
    expect: {threatened: false}

  - name: one who must pick up his weapon is not asked to declare
    covers: [1, 15]
    sides: {east: [{like: samurai, conditions: [disarmed]}, bushi], west: [sohei]}
    play:
      - start: true
        inputs: {surprise: false}
        choices: {intent: [disarm, attack]}
        rolls: [6, 1]
        expect: {samurai.declared: attack, bushi.declared: disarm}

  - name: unattended, a master keeps his ki against a foe whom a plain blow should fell
    sides: {east: [sword_master], west: [bandit]}
    play:
      - {start: true, inputs: {surprise: false}, rolls: [6, 1]}
      - {auto: turn, rolls: [10, 3], expect: {bandit.hp: 0, sword_master.ki: 9}}

  - name: unattended, nobody spoils the subduing of the last foe
    covers: [21]
    sides: {east: [wu_jen, shukenja], west: [{like: bushi, subdual: 3}]}
    play:
      - {start: true, inputs: {surprise: false}, rolls: [6, 1], expect: {wu_jen.declared: subdue}}
