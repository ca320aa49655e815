# yaml-language-server: $schema=../../schemas/part.schema.json
# A tie holds back what others inflict, and nothing that one does oneself.
examples:
  - name: a samurai's ki works at once, though an ally is listed ahead of him
    covers: [7, 13]
    sides: {pcs: [bushi, samurai], foes: [sohei]}
    play:
      - {start: true, inputs: {surprise: false}, rolls: [6, 1]}
      - do: attack
        inputs: {attacker: samurai, target: sohei, ki: true}
        rolls: [12, 4]
        expect: {hit: true, damage: 10, samurai.ki: 0}

  - name: a shukenja's ki helps his save against a caster with whom he ties
    covers: [9, 12, 13]
    sides: {foes: [wu_jen], pcs: [shukenja]}
    play:
      - {start: true, inputs: {surprise: false}, rolls: [3, 3]}
      - do: spell
        inputs: {caster: wu_jen, target: shukenja, ki: true, dice: 1d6}
        rolls: [12]                           # 15 with his ki, and a save leaves no damage to roll
        expect: {saved: true, shukenja.hp: 7, shukenja.ki: 0, len(shukenja.conditions): 0}

  - name: and his save against a disarming in an unattended turn
    covers: [9, 13, 14]
    sides: {law: [constable], pcs: [shukenja]}
    play:
      - {start: true, inputs: {surprise: false}, rolls: [3, 3]}
      - {auto: turn, choices: {ki: [spend]}, rolls: [12, 10], expect: {shukenja.ki: 0, len(shukenja.conditions): 0}}

  - name: the loser of a psychic duel in a tie attacks at -1
    covers: [9, 30]
    sides: {east: [samurai], west: [bushi]}
    play:
      - {start: true, inputs: {surprise: false}, rolls: [3, 3]}
      - do: psychic_duel
        inputs: {challenger: samurai, rival: bushi}
        rolls: [14, 13]
        choices: {loser_choice: [attack]}
      - {do: attack, inputs: {attacker: bushi, target: samurai}, rolls: [16], expect: {hit: false}}

  - name: one who retreats from it strikes no blow
    covers: [9, 30]
    sides: {east: [samurai], west: [bushi]}
    play:
      - {start: true, inputs: {surprise: false}, rolls: [3, 3]}
      - {do: psychic_duel, inputs: {challenger: samurai, rival: bushi}, rolls: [14, 13]}
      - {do: attack, inputs: {attacker: bushi, target: samurai}, refused: true}
      - {auto: end, rolls: [], expect: {samurai.hp: 10, bushi.hp: 8, is_out(bushi): true}}

  - name: one who surrenders by choice in a tie does no more, is left alone, and is bound by his oath
    covers: [9, 18, 22]
    sides: {east: [samurai], west: [{like: bushi, player_character: true}]}
    play:
      - {start: true, inputs: {surprise: false}, rolls: [3, 3]}
      - {do: surrender, inputs: {who: bushi}}
      - {do: recover_weapon, inputs: {who: bushi}, refused: true}
      - {do: spell, inputs: {caster: bushi, target: samurai}, refused: true}
      - {do: demand_oath, inputs: {victor: samurai, captive: bushi}, rolls: [15]}
      - {do: escape, inputs: {captive: bushi}, expect: {escaped: false}}
      - {auto: end, rolls: [], expect: {bushi.hp: 8, "'disarmed' in bushi.conditions": true}}

  - name: one who is subdued in a tie drops the weapon that he has just picked up
    covers: [9, 15, 20]
    sides: {east: [samurai], west: [{like: bushi, subdual: 8, conditions: [disarmed]}]}
    play:
      - {start: true, inputs: {surprise: false}, rolls: [3, 3]}
      - {do: attack, inputs: {attacker: samurai, target: bushi, subdue: true}, rolls: [14, 1]}
      - {next: true, expect: {is_out(bushi): false}}
      - {auto: turn, expect: {is_out(bushi): true, "'disarmed' in bushi.conditions": true}}

  - name: an archer who is unhorsed in a tie shoots from the moving horse, and next round from the ground
    covers: [9, 31, 33]
    sides: {foot: [pikeman], horse: [{like: horse_archer, ki: 0}]}
    play:
      - {start: true, inputs: {surprise: false}, rolls: [3, 3]}
      - {auto: turn, rolls: [16, 17, 2], expect: {horse_archer.mounted: false}}
      - {auto: turn, rolls: [12, 1, 6], expect: {pikeman.hp: 8}}        # one shot, which needs 12 and is at -1
      - {auto: turn, rolls: [12, 1, 12, 1], expect: {pikeman.hp: 6}}

  - name: two riders who tie can unhorse each other
    covers: [9, 32]
    sides:
      east: [{like: bushi, mounted: true, intent: unhorse}]
      west: [{like: samurai, mounted: true, intent: unhorse}]
    play:
      - {start: true, inputs: {surprise: false}, rolls: [3, 3]}
      - {auto: round, rolls: [20, 1, 20, 2, 6, 1], expect: {bushi.mounted: false, samurai.mounted: false, bushi.hp: 6}}

  - name: a fall in the last tie of a fight leaves him on foot
    covers: [9, 33]
    sides: {foot: [{like: pikeman, hp: 1}], horse: [{like: horse_archer, ki: 0}]}
    play:
      - {start: true, inputs: {surprise: false}, rolls: [3, 3]}
      - {auto: end, rolls: [16, 17, 2, 13, 1], expect: {pikeman.hp: 0, horse_archer.in_saddle: false}}
