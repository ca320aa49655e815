# yaml-language-server: $schema=../../schemas/part.schema.json
examples:
  - name: a disarming deals no damage, and the weapon lands 1d6 feet away
    covers: [14, 15]
    action: disarm
    inputs: {attacker: kensai, target: bushi}
    rolls: [14, 14, 5]
    expect: {dropped: true, feet: 5, target.hp: 8, "'disarmed' in target.conditions": true}

  - name: a save against petrification keeps the weapon
    covers: [14]
    action: disarm
    inputs: {attacker: samurai, target: shukenja, ki: true}
    rolls: [9, 10]
    choices: {ki: [spend]}
    expect: {hit: true, dropped: false, attacker.ki: 0, target.ki: 0}

  - name: a smaller weapon can't disarm
    covers: [14]
    action: disarm
    inputs: {attacker: yakuza, target: bushi}
    refused: true

  - name: a dropped weapon can't be used
    covers: [15]
    action: attack
    inputs: {attacker: bushi, attacker.conditions: [disarmed], target: kensai}
    refused: true

  - name: recovering it takes the round of one who has declared nothing too
    covers: [15]
    sides: {east: [bushi], west: [{like: wu_jen, conditions: [disarmed]}]}
    play:
      - {start: true, rolls: [3, 2]}
      - {do: recover_weapon, inputs: {who: wu_jen}}
      - {do: attack, inputs: {attacker: wu_jen, target: bushi}, refused: true}

  - name: martial arts can try any size, but the save is at +2
    covers: [16]
    action: disarm
    inputs: {attacker: monk, target: bushi}
    rolls: [15, 13]
    expect: {hit: true, dropped: false}

  - name: bare hands without martial arts are refused
    covers: [16]
    action: disarm
    inputs: {attacker: bushi, weapon: bare_hands, target: kensai}
    refused: true

  - name: a two-handed weapon takes two successes in the same round
    covers: [17]
    sides: {law: [constable, monk], temple: [sohei]}
    play:
      - {start: true, rolls: [3, 3, 6, 1], choices: {intent: [disarm, disarm, attack]}}
      - {do: disarm, inputs: {attacker: constable, target: sohei}, rolls: [15, 2], expect: {dropped: false}}
      - {next: true}
      - {next: true}
      - {next: true, rolls: [6, 1], expect: {sohei.grip_loosened: false}}
      - {do: disarm, inputs: {attacker: constable, target: sohei}, rolls: [15, 2], expect: {dropped: false}}
      - {do: disarm, inputs: {attacker: monk, target: sohei}, rolls: [16, 2, 4], expect: {dropped: true, feet: 4}}

  - name: a quarter of a subduing blow is real, rounded down
    covers: [19]
    action: attack
    inputs: {attacker: samurai, target: bushi, subdue: true}
    rolls: [14, 7]
    expect: {damage: 7, target.hp: 7, target.subdual: 6}

  - name: subdual has to exceed his whole hit points, however few he brings to the fight
    covers: [20]
    sides: {east: [samurai], west: [{like: bushi, hp: 3}, bandit]}
    play:
      - {start: true, rolls: [3, 3, 6, 1]}
      - do: attack
        inputs: {attacker: samurai, target: bushi, subdue: true}
        rolls: [14, 5]
        expect: {bushi.hp: 2, bushi.subdual: 4, is_out(bushi): false}
      - do: attack
        inputs: {attacker: samurai, target: bushi, subdue: true}
        rolls: [14, 5]
        expect: {bushi.hp: 1, bushi.subdual: 8, is_out(bushi): false}
      - do: attack
        inputs: {attacker: samurai, target: bushi, subdue: true}
        rolls: [14, 1]
        expect: {"'surrendered' in bushi.conditions": true, "'disarmed' in bushi.conditions": true}

  - name: it is the same outside a fight
    covers: [20]
    action: attack
    inputs: {attacker: samurai, target: bushi, target.hp: 3, subdue: true}
    rolls: [14, 5]
    expect: {target.subdual: 4, is_out(target): false}

  - name: an animal can't be subdued
    covers: [18]
    action: attack
    inputs: {attacker: samurai, target: wild_dog, subdue: true}
    rolls: [14, 10]
    expect: {target.subdual: 8, is_out(target): false}

  - name: a player character is never forced
    covers: [18]
    action: attack
    inputs: {attacker: samurai, target: wu_jen, target.player_character: true, subdue: true}
    rolls: [14, 8]
    expect: {target.subdual: 6, is_out(target): false}

  - name: a beaten genius may choose to surrender
    covers: [18]
    action: attack
    inputs: {attacker: samurai, target: wu_jen, target.intelligence: 17, subdue: true}
    rolls: [14, 8]
    choices: {beaten: [surrender]}
    expect: {"'surrendered' in target.conditions": true}

  - name: a player character may surrender at any time
    covers: [18]
    action: surrender
    inputs: {who: kensai, who.player_character: true}
    expect: {is_out(who): true}

  - name: even a miss in earnest wipes the subdual, and there is no surrender after it
    covers: [21]
    sides: {east: [samurai], west: [bushi]}
    play:
      - {do: attack, inputs: {attacker: samurai, target: bushi, subdue: true}, rolls: [14, 4]}
      - {do: attack, inputs: {attacker: samurai, target: bushi}, rolls: [2], expect: {bushi.subdual: 0, bushi.hp: 7}}
      - {do: attack, inputs: {attacker: samurai, target: bushi, subdue: true}, rolls: [14, 8]}
      - do: attack
        inputs: {attacker: samurai, target: bushi, subdue: true}
        rolls: [14, 8]
        expect: {bushi.subdual: 12, is_out(bushi): false}

  - name: an oath holds on a roll at the captive's honor, and he stays
    covers: [22]
    sides: {east: [samurai], west: [{like: bushi, conditions: [surrendered]}]}
    play:
      - {do: demand_oath, inputs: {victor: samurai, captive: bushi}, rolls: [15], expect: {keeps_oath: true}}
      - {do: escape, inputs: {captive: bushi}, expect: {escaped: false}}

  - name: over his honor he pretends, and escapes at the first chance
    covers: [22, 23]
    sides: {east: [samurai], west: [{like: bushi, conditions: [surrendered]}]}
    play:
      - {do: demand_oath, inputs: {victor: samurai, captive: bushi}, rolls: [16], expect: {keeps_oath: false}}
      - {do: escape, inputs: {captive: bushi}, expect: {escaped: true, "'vengeful' in bushi.conditions": true}}

  - name: one without honor keeps the oath by failing a save
    covers: [22]
    action: demand_oath
    inputs: {victor: samurai, captive: bakemono, captive.conditions: [surrendered]}
    rolls: [13]
    expect: {keeps_oath: true}

  - name: no oath without talk
    covers: [22]
    action: demand_oath
    inputs: {victor: samurai, captive: bakemono, captive.conditions: [surrendered], can_talk: false}
    refused: true

  - name: a shukenja subdues by default
    covers: [23]
    action: attack
    inputs: {attacker: shukenja, target: bushi}
    rolls: [14, 4]
    expect: {target.hp: 7, target.subdual: 3}

  - name: no duel beyond 10 feet
    covers: [24]
    action: psychic_duel
    inputs: {challenger: kensai, rival: samurai, feet: 11}
    refused: true

  - name: no duel with a beast
    covers: [24]
    action: psychic_duel
    inputs: {challenger: kensai, rival: wild_dog}
    refused: true

  - name: no duel once weapons are crossed
    covers: [24]
    action: psychic_duel
    inputs: {challenger: kensai, rival: samurai, rival.crossed_weapons: true}
    refused: true

  - name: friends both lose 3 honor, and if both fail nobody wins
    covers: [25, 27]
    action: psychic_duel
    inputs: {challenger: samurai, rival: bushi, friends: true}
    rolls: [13, 13]
    expect: {winner: nobody, honor: 0, challenger.honor: 32, rival.honor: 12}

  - name: a kensai saves at +2, wins the second round, and his equal retreats
    covers: [26, 27, 29, 30]
    action: psychic_duel
    inputs: {challenger: kensai, rival: samurai}
    rolls: [12, 14, 12, 13]
    expect: {winner: challenger, honor: 1, challenger.honor: 31, rival.honor: 34, is_out(rival): true}

  - name: a kensai has no bonus against a kensai, and nothing is won from a lower level
    covers: [26, 29]
    action: psychic_duel
    inputs: {challenger: kensai, rival: sword_master}
    rolls: [13, 8]
    expect: {winner: rival, honor: 0}

  - name: one who breaks off has lost, and a higher level is worth 2
    covers: [28, 29]
    action: psychic_duel
    inputs: {challenger: bushi, rival: samurai, rival.level: 2}
    rolls: [14, 14]
    choices: {breaks_off: [nobody, rival]}
    expect: {winner: challenger, honor: 2, rival.honor: 35, "'shaken' in rival.conditions": true}

  - name: a challenger who breaks off loses to his equal, and has no retreat
    covers: [28, 29, 30]
    action: psychic_duel
    inputs: {challenger: bushi, rival: samurai}
    rolls: []
    choices: {breaks_off: [challenger]}
    expect: {winner: rival, honor: 1, rival.honor: 36, challenger.honor: 15, "'shaken' in challenger.conditions": true}

  - name: a loser who attacks is at -1 for the battle, with no surprise roll
    covers: [30]
    sides: {east: [samurai], west: [bushi]}
    play:
      - start: true
        inputs: {challenger: samurai, rival: bushi}
        rolls: [14, 13, 4, 4]
        choices: {loser_choice: [attack]}
        expect: {samurai.honor: 36, bushi.honor: 15, samurai.initiative: 4, bushi.initiative: 3}
      - {do: attack, inputs: {attacker: bushi, target: samurai}, rolls: [16], expect: {hit: false}}
      - {do: save, inputs: {who: bushi, against: death}, rolls: [14], expect: {saved: false}}
      - {do: surprise, inputs: {first: samurai, second: bushi}, rolls: [], expect: {first_surprised: false}}

  - name: a retreat holds for only one fight
    sides: {east: [samurai], west: [{like: bushi, conditions: [retreated]}]}
    play:
      - {start: true, rolls: [3, 3, 4, 4], expect: {is_out(bushi): false}}
