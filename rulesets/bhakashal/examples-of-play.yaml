# yaml-language-server: $schema=../../schemas/part.schema.json
# The author's example of play. Rolls are faces, so a crossbow's base damage of 4 is a 3 on its 1d4+1.
# Where the author's sums slip, these follow the rules. No outcome changes.
examples:
  - name: the example of play, blow by blow
    covers: [8, 9, 10, 12, 13, 18, 19, 20, 21, 24, 25, 26]
    tactics: {everyone: {critical: [cleave, remain], on_hit: [wound]}}
    sides:
      hero: [roluk]
      house: [{like: guard, count: 2}, jaguar, {like: wayar, conditions: [charging]}]
    play:
      - do: attack
        inputs: {attacker: roluk, target: guard_1, weapon: crossbow, rear: true}
        rolls: [6, 3, 4]
        expect: {total: 21, result: hit, damage: 5, guard_1.down: true}
      - do: attack
        inputs: {attacker: roluk, target: guard_2, weapon: crossbow}
        rolls: [10, 2, 2]
        expect: {total: 23, result: hit, damage: 4, guard_2.down: true}
      - do: attack
        inputs: {attacker: jaguar, target: roluk, weapon: claw, leaping: true}
        rolls: [3]
        expect: {total: 12, result: miss}
      - do: attack
        inputs: {attacker: jaguar, target: roluk, weapon: claw, leaping: true}
        rolls: [11, 1]
        expect: {total: 20, result: hit, damage: 1}
      - do: attack
        inputs: {attacker: jaguar, target: roluk, weapon: bite, leaping: true}
        rolls: [9, 4]
        expect: {total: 18, result: half, damage: 2, roluk.hp: 17}
      - do: attack
        inputs: {attacker: roluk, target: jaguar, situation: 2}
        rolls: [10]
        expect: {total: 26, result: critical, damage: 11, jaguar.hp: 12, jaguar.conditions: []}
      - do: attack
        inputs: {attacker: roluk, target: jaguar, weapon: dagger, off_hand: true, situation: 2}
        rolls: [7, 2]
        expect: {total: 22, result: hit, damage: 4, jaguar.hp: 8, jaguar.conditions: [jack]}
      - do: attack
        inputs: {attacker: roluk, target: jaguar}
        rolls: [13]
        expect: {total: 28, damage: 11, jaguar.down: true}
      - do: attack
        inputs: {attacker: wayar, target: roluk}
        rolls: [11, 2, 2]
        expect: {total: 23, result: hit, damage: 6, roluk.hp: 11}
      - do: attack
        inputs: {attacker: roluk, target: wayar}
        rolls: [14]
        expect: {total: 31, damage: 12}
      - do: attack
        inputs: {attacker: roluk, target: wayar, weapon: dagger, off_hand: true}
        rolls: [15, 1]
        expect: {total: 31, damage: 3, wayar.hp: 13, wayar.conditions: [impaled, jack, charging]}
      # With no rounds to end Wayar's charge, a situation of -2 cancels it from here on.
      - {do: wound, inputs: {who: wayar, damage: 4, spent: true}, expect: {wayar.hp: 9}}
      - do: attack
        inputs: {attacker: wayar, target: roluk, situation: -2}
        rolls: [9, 3, 3]
        expect: {total: 19, result: half, damage: 4, roluk.hp: 7, roluk.conditions: [jack]}
      - do: attack
        inputs: {attacker: roluk, target: wayar, situation: -2}
        rolls: [12, 1, 2, 5]
        choices: {critical: [knock_down]}
        expect: {total: 27, damage: 6, wayar.hp: 3, wayar.conditions: [impaled, queen, charging, knocked_down]}
      - {do: stand_up, inputs: {who: wayar}}
      - {do: wound, inputs: {who: wayar, damage: 1}, expect: {wayar.hp: 2}}
      - {do: morale, inputs: {who: wayar}, rolls: [4], expect: {holds: false, is_out(wayar): true}}

  - name: the example of play in whole rounds, the guards
    covers: [1, 3, 18]
    sides: {hero: [roluk], house: [{like: guard, count: 2}]}
    play:
      - {do: draw, inputs: {who: roluk, weapon: crossbow}}
      - {do: draw, inputs: {who: guard_2, weapon: javelin}}
      - {start: true, inputs: {surprised: [house]}, expect: {this_round: 0}}
      - auto: round
        choices: {deed: [attack_from_rear]}
        rolls: [6, 3, 4,  3, 6]                     # the shot; the next round's initiative
        expect: {guard_1.hp: -1, this_round: 1, roluk.segment: 7, guard_2.segment: 8}
      - {auto: round, rolls: [10, 2, 2], expect: {guard_2.hp: -2, roluk.hp: 20}}

  - name: the example of play in whole rounds, the jaguar
    covers: [1, 3, 4, 9, 12, 14, 24]
    tactics: {everyone: {critical: [cleave, remain], on_hit: [wound]}}
    sides: {hero: [roluk], house: [jaguar]}
    play:
      - start: true
        inputs: {unaware: [house]}
        rolls: [5,  4, 2]                           # surprise; initiative
        expect: {this_round: 1, roluk.segment: 7, jaguar.segment: 3}
      - auto: round
        choices: {deed: [leap, attack_from_rear]}
        rolls: [3,  11, 1,  9, 4,  10,  7, 2,  2, 4]      # claw; claw; bite; sword; dagger; initiative
        expect: {roluk.hp: 17, jaguar.hp: 8, jaguar.conditions: [jack], roluk.segment: 5, jaguar.segment: 6}
      - {auto: round, rolls: [13], expect: {jaguar.hp: -3, roluk.hp: 17}}

  - name: the example of play in whole rounds, Wayar
    covers: [4, 5, 6, 7, 13, 20, 21, 22, 24, 25, 26]
    tactics: {everyone: {critical: [cleave, remain], on_hit: [wound]}}
    sides: {hero: [{like: roluk, hp: 17}], house: [{like: wayar, opening: charge}]}
    play:
      - {start: true, inputs: {unaware: []}, expect: {wayar.ac: 10}}
      - auto: round
        choices: {spend: [0, 4]}
        rolls: [11, 2, 2,  14,  15, 1,  4, 4]       # ranseur; sword; dagger; initiative
        expect:
          roluk.hp: 11
          wayar.hp: 9
          wayar.conditions: [impaled, jack]
          wayar.segment: 5
          roluk.segment: 7
      - auto: round
        choices: {critical: [knock_down]}
        rolls: [9, 3, 3,  12, 1, 2,  5,  4]         # ranseur; sword; Wayar's save; his morale
        expect:
          this_round: 2
          roluk.hp: 7
          roluk.conditions: [jack]
          wayar.hp: 2
          wayar.conditions: [queen, surrendered]
