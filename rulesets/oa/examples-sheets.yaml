# yaml-language-server: $schema=../../schemas/part.schema.json
examples:
  - name: a week of rest heals 7
    covers: [11]
    action: rest
    inputs: {who: sword_master, who.hp: 20, days: 7}
    expect: {who.hp: 27}

  - name: healing stops at full hit points
    covers: [11]
    action: rest
    inputs: {who: bushi, who.hp: 5, days: 7}
    expect: {who.hp: 8}

  - name: one who is down is up after a day, with his weapon
    covers: [11]
    action: rest
    inputs: {who: {like: bushi, hp: -4, conditions: [disarmed]}}
    expect: {who.hp: 1, len(who.conditions): 0}

  - name: 27 days heal 27, and the 28th would heal the rest
    covers: [11]
    sides: {east: [{like: sword_master, name: early, hp: 1}], west: [{like: sword_master, name: late, hp: 1}]}
    play:
      - {do: rest, inputs: {who: early, days: 27}, expect: {early.hp: 28}}
      - {do: rest, inputs: {who: late, days: 28}, expect: {late.hp: 55}}

  - name: a captive sleeps off subdual damage, and is still an unarmed captive
    covers: [11]
    action: rest
    inputs: {who: {like: bushi, subdual: 9, conditions: [surrendered, disarmed]}}
    expect: {who.subdual: 0, len(who.conditions): 2}

  - name: a samurai draws his other sword
    covers: [10]
    action: draw_weapon
    inputs: {who: samurai, who.weapons: [katana, wakizashi]}
    expect: {who.weapon: wakizashi, len(who.weapons): 2}

  - name: one who carries a single weapon has none to draw
    action: draw_weapon
    inputs: {who: samurai}
    refused: true

  - name: the weapon in hand can't be drawn
    action: draw_weapon
    inputs: {who: samurai, who.weapons: [katana, wakizashi], weapon: katana}
    refused: true

  - name: a weapon that the list lacked is kept, magic and all
    sides: {east: [{like: sword_master, weapons: [tanto]}], west: [bushi]}
    play:
      - {do: draw_weapon, inputs: {who: sword_master}, expect: {sword_master.weapon: tanto}}
      - {do: draw_weapon, inputs: {who: sword_master, weapon: katana}, expect: {sword_master.weapon.magic: 1}}

  - name: drawing takes the turn, and the next turn uses the new weapon
    covers: [10]
    sides: {east: [{like: bushi, weapons: [katana, tanto, mace]}], west: [bandit]}
    play:
      - {start: true, rolls: [3, 3, 6, 1]}
      - {auto: turn, choices: {deed: [draw_weapon], weapon: [mace]}, rolls: [], expect: {bushi.weapon: mace}}
      - {auto: turn, rolls: [1, 6, 1]}
      - {auto: turn, rolls: [12, 2], expect: {bandit.hp: 1}}        # he needs 12, and a mace deals 1d6+1

  - name: one who is disarmed may spend the round drawing another weapon
    covers: [10, 15]
    sides: {east: [{like: bushi, weapons: [katana, tanto], conditions: [disarmed]}], west: [bandit]}
    play:
      - {start: true, rolls: [3, 3, 6, 1]}
      - {do: draw_weapon, inputs: {who: bushi}, expect: {bushi.weapon: tanto, len(bushi.conditions.disarmed): 0}}
      - {do: attack, inputs: {attacker: bushi, target: bandit}, refused: true}

  - name: a class and a weapon with names of their own work as those that they are like
    action: attack
    inputs:
      attacker: {like: bushi, class: {like: bushi, name: ronin}, weapon: {like: katana, name: shortsword}}
      target: samurai
    rolls: [16, 9]
    expect: {target.hp: 1, attacker.class.name: ronin, attacker.weapon.name: shortsword}

  - name: dropping a weapon that is like a katana leaves a real katana to hand
    action: attack
    inputs:
      attacker: {like: bushi, weapon: {like: katana, name: shortsword}, conditions: [disarmed]}
      target: samurai
      weapon: katana
    rolls: [16, 9]
    expect: {target.hp: 1}

  - name: a ninja attacks as a thief
    action: attack
    inputs: {attacker: {class: ninja, max_hp: 6, weapon: ninja_to}, target: bushi}
    rolls: [14]                               # 21 less AC 6 is 15
    expect: {hit: false}
