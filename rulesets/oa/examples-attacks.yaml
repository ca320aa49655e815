# yaml-language-server: $schema=../../schemas/part.schema.json
examples:
  - name: a hit reaches the number
    covers: [10]
    action: attack
    inputs: {attacker: kensai, target: bushi}
    rolls: [14, 5]
    expect: {hit: true, damage: 5, target.hp: 3}

  - name: one less misses, and rolls no damage
    covers: [10]
    action: attack
    inputs: {attacker: kensai, target: bushi}
    rolls: [13]
    expect: {hit: false, damage: 0, target.hp: 8}

  - name: each group of classes has its own attack table
    covers: [10]
    sides:
      all:
        - {like: samurai, level: 7}
        - {like: sohei, level: 7}
        - {like: wu_jen, level: 11}
        - {like: yakuza, level: 9}
        - {like: barbarian, level: 25}
        - bandit
      mark: [{like: bushi, ac: 2}]
    play:
      - {do: roll_to_hit, inputs: {attacker: samurai, target: bushi}, rolls: [1], expect: {needed: 12}}
      - {do: roll_to_hit, inputs: {attacker: sohei, target: bushi}, rolls: [1], expect: {needed: 14}}
      - {do: roll_to_hit, inputs: {attacker: wu_jen, target: bushi}, rolls: [1], expect: {needed: 15}}
      - {do: roll_to_hit, inputs: {attacker: yakuza, target: bushi}, rolls: [1], expect: {needed: 14}}
      - {do: roll_to_hit, inputs: {attacker: barbarian, target: bushi}, rolls: [1], expect: {needed: -1, hit: true}}
      - {do: roll_to_hit, inputs: {attacker: bandit, target: bushi}, rolls: [1], expect: {needed: 19}}

  - name: 25 reads as 20
    covers: [10]
    action: attack
    inputs: {attacker: bushi, target: samurai, target.ac: -5}
    rolls: [20, 1]
    expect: {hit: true}

  - name: 26 reads as 21, which a bare 20 misses
    covers: [10]
    action: attack
    inputs: {attacker: bushi, target: samurai, target.ac: -6}
    rolls: [20]
    expect: {hit: false}

  - name: damage adds strength, magic and quality
    covers: [11]
    action: attack
    inputs: {attacker: barbarian, target: samurai, weapon: {like: katana, magic: 2, quality: 1}}
    rolls: [13, 3]
    expect: {hit: true, damage: 7}

  - name: a feeble blow heals nobody
    action: attack
    inputs: {attacker: wu_jen, attacker.strength_damage: -2, target: bushi}
    rolls: [15, 1]
    expect: {hit: true, damage: 0, target.hp: 8}

  - name: each group of classes has its own save table
    covers: [12]
    sides:
      east: [{like: bushi, level: 9}, {like: shukenja, level: 4}]
      west: [{like: wu_jen, level: 6}, {like: monk, level: 21}]
    play:
      - {do: save, inputs: {who: bushi, against: breath}, rolls: [9], expect: {needed: 9, saved: true}}
      - {do: save, inputs: {who: shukenja, against: death}, rolls: [8], expect: {needed: 9, saved: false}}
      - {do: save, inputs: {who: wu_jen, against: wand}, rolls: [8], expect: {needed: 9, saved: false}}
      - {do: save, inputs: {who: monk, against: petrification}, rolls: [7], expect: {needed: 7, saved: true}}

  - name: a natural 1 fails a save
    covers: [12]
    action: save
    inputs: {who: bushi, who.level: 19, against: death, modifier: 5}
    rolls: [1]
    expect: {saved: false}

  - name: the target of a spell saves for half
    covers: [12]
    action: spell
    inputs: {caster: wu_jen, target: bushi, dice: 2d6, if_saved: half}
    rolls: [17, 3, 4]
    expect: {saved: true, damage: 3, target.hp: 5}

  - name: a kensai's ki deals full damage, with no damage die
    covers: [11, 13]
    action: attack
    inputs: {attacker: kensai, attacker.level: 3, target: samurai, ki: true}
    rolls: [14]
    expect: {damage: 10, attacker.ki: 2, len(attacker.conditions): 0}

  - name: a kensai who misses has no damage to spend ki on
    covers: [1, 13]
    action: attack
    inputs: {attacker: kensai, target: samurai, ki: true}
    rolls: [2]
    expect: {hit: false, attacker.ki: 1}

  - name: a samurai's ki replaces his strength for one round
    covers: [13]
    sides: {east: [{like: samurai, strength_to_hit: 1, strength_damage: 2}], west: [{like: bushi, max_hp: 30}]}
    play:
      - {start: true, rolls: [3, 3, 6, 1]}
      - {do: attack, inputs: {attacker: samurai, target: bushi, ki: true}, rolls: [11, 1], expect: {damage: 7}}
      - {do: attack, inputs: {attacker: samurai, target: bushi, ki: true}, rolls: [10], expect: {samurai.ki: 0}}
      - {next: true}
      - {next: true, rolls: [6, 1]}
      - {do: attack, inputs: {attacker: samurai, target: bushi}, rolls: [13, 1], expect: {damage: 3}}

  - name: a shukenja's ki adds 3 to one save
    covers: [13]
    action: save
    inputs: {who: shukenja, against: spell, ki: true}
    rolls: [12]
    expect: {saved: true, who.ki: 0, who.save_bonus: 0}

  - name: no ki is left
    covers: [13]
    action: attack
    inputs: {attacker: samurai, attacker.ki: 0, target: bushi, ki: true}
    refused: true

  - name: a rest restores as many uses as the level
    covers: [13]
    action: rest
    inputs: {who: kensai, who.level: 4, who.ki: 1}
    expect: {who.ki: 4}

  - name: a slow horse is -1, and halves two shots to one
    covers: [31]
    action: shoot
    inputs: {attacker: horse_archer, target: bushi, pace: 49}
    rolls: [13, 4]
    expect: {shots: 1, hits: 1, damage: 4}

  - name: half speed is -3, and three quarters is -5
    covers: [31]
    sides: {horse: [horse_archer], foot: [bushi]}
    play:
      - {do: roll_to_hit, inputs: {attacker: horse_archer, target: bushi, pace: 50}, rolls: [15], expect: {total: 12}}
      - {do: roll_to_hit, inputs: {attacker: horse_archer, target: bushi, pace: 75}, rolls: [15], expect: {total: 10}}

  - name: a crossbow on a moving horse shoots every other round
    covers: [31]
    sides: {horse: [{like: horse_archer, weapon: crossbow}], foot: [bushi]}
    play:
      - {start: true, rolls: [3, 3, 6, 1]}
      - {do: shoot, inputs: {attacker: horse_archer, target: bushi}, rolls: [2], expect: {shots: 1}}
      - {next: true}
      - {next: true, rolls: [6, 1]}
      - {do: shoot, inputs: {attacker: horse_archer, target: bushi}, rolls: [], expect: {shots: 0}}

  - name: shooting on the move needs horsemanship
    covers: [31]
    action: attack
    inputs: {attacker: horse_archer, attacker.horsemanship: false, target: bushi}
    refused: true

  - name: a long spear threatens on 16, and the rider falls on 17
    covers: [32, 33]
    action: unhorse
    inputs: {attacker: pikeman, target: horse_archer}
    rolls: [16, 17, 2]
    expect: {unhorsed: true, target.mounted: false, target.hp: 18}

  - name: a rider threatens on 20, and a horseman stays up on 18
    covers: [32, 33]
    action: unhorse
    inputs: {attacker: samurai, attacker.mounted: true, target: horse_archer}
    rolls: [20, 18]
    expect: {threatened: true, unhorsed: false, target.mounted: true}

  - name: a shorter polearm needs the 20
    covers: [32]
    action: unhorse
    inputs: {attacker: sohei, target: horse_archer}
    rolls: [19]
    expect: {threatened: false}

  - name: a katana is too short from the ground
    covers: [32]
    action: unhorse
    inputs: {attacker: samurai, target: horse_archer}
    refused: true
