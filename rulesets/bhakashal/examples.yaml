# yaml-language-server: $schema=../../schemas/part.schema.json
examples:
  # Before the blows
  - name: Boots of Silence surprise a guard on a 3, for one attack with no dagger after it
    covers: [1]
    sides: {hero: [roluk], house: [{like: guard, max_hp: 8}]}
    play:
      - {start: true, rolls: [3, 3], expect: {this_round: 0, roluk.conditions: [], guard.conditions: [surprised]}}
      - {auto: round, rolls: [2, 1, 1,  1, 1], expect: {this_round: 1, guard.hp: 3, guard.conditions: [jack]}}

  - name: the surprise attack may be a backstab or a leap
    covers: [1, 9, 11]
    sides: {hero: [cutpurse, jaguar], house: [{like: guard, max_hp: 20}]}
    play:
      - {start: true, inputs: {surprised: [house]}}
      - {auto: turn, choices: {deed: [backstab]}, rolls: [7, 3], expect: {guard.hp: 14}}      # 7 + 2 + 2 + 1 + 8
      - {auto: turn, choices: {deed: [leap]}, rolls: [5, 3,  1, 1, 1], expect: {guard.hp: 11}}  # 5 + 4 + 2 + 1 + 8

  - {name: 2 in 6 on a 2, covers: [2], action: ruling, inputs: {chance: 2}, rolls: [2], expect: {happens: true}}
  - {name: 2 in 6 on a 3, covers: [2], action: ruling, inputs: {chance: 2}, rolls: [3], expect: {happens: false}}

  - name: tied guards fell each other
    covers: [3]
    sides: {east: [{like: guard, name: east}], west: [{like: guard, name: west}]}
    play:
      - {start: true, inputs: {unaware: []}, rolls: [4, 4]}
      - {auto: round, rolls: [12, 6, 2,  12, 5, 3], expect: {east.hp: -2, west.hp: -4}}

  - name: three attacks come on the segment, halfway and at the end
    covers: [4]
    tactics: {everyone: {on_hit: [wound]}}
    sides:
      hero: [{like: wayar, attacks: 3}]
      house: [{like: guard, name: quick, max_hp: 50}, {like: guard, name: slow, max_hp: 50, to_initiative: 4}]
    play:
      - {start: true, inputs: {unaware: []}, rolls: [1, 4, 6]}        # 5, 6 and 12
      - {auto: turn, rolls: [8, 1, 1], expect: {quick.hp: 46}}
      - {auto: turn, rolls: [2]}
      - {auto: turn, rolls: [8, 1, 1], expect: {quick.hp: 42}}
      - {auto: turn, rolls: [2]}
      - {auto: turn, rolls: [8, 1, 1,  1, 1, 1], expect: {quick.hp: 38, this_round: 2}}

  - name: two hit points turn a half hit into a hit
    covers: [6]
    action: attack
    inputs: {attacker: roluk, target: jaguar, spend: 2}
    rolls: [4, 1]
    expect: {total: 20, result: hit, attacker.hp: 18}

  - name: a die can't be bought past its top face, and a bought 20 is not natural
    covers: [6, 16]
    action: attack
    inputs: {attacker: roluk, target: jaguar, spend: 5}
    rolls: [19]
    expect: {total: 34, attacker.hp: 19, target.ac: 6}

  - name: hit points buy damage
    covers: [6]
    action: attack
    inputs: {attacker: {like: roluk, spends_on: [damage]}, target: jaguar}
    rolls: [6, 2]
    choices: {spend: [4]}
    expect: {damage: 11, attacker.hp: 16}

  - name: hit points buy a save
    covers: [6, 21]
    action: save
    inputs: {who: {like: wayar, spends_on: [save]}}
    rolls: [10]
    choices: {spend: [2]}
    expect: {saved: true, who.hp: 26}

  - name: past the top face, hit points buy off the Jack and the range, and no more
    covers: [6]
    action: attack
    inputs: {attacker: roluk, attacker.hp: 9, target: jaguar, weapon: crossbow, distance: 61, spend: 6}
    rolls: [19, 1]
    expect: {total: 32, attacker.hp: 5}             # 20 + 3 + 3 no armor + 6, for 1 + 1 + 2 hit points

  - name: a damage penalty is bought off after the halving
    covers: [6, 24]
    action: attack
    inputs: {attacker: {like: roluk, hp: 9, spends_on: [damage]}, target: jaguar}
    rolls: [3, 5]
    choices: {spend: [2]}
    expect: {result: half, damage: 7, attacker.hp: 7}         # 7 halved, + 4

  - name: the Queen is bought off a save
    covers: [6, 25]
    action: save
    inputs: {who: {like: wayar, hp: 6, spends_on: [save]}, bonus: -8}
    rolls: [19]
    choices: {spend: [3]}
    expect: {saved: true, who.hp: 3}                # 20 + 3 - 8

  - name: a set ranseur strikes before the swordsman who charges it, for double dice
    covers: [7, 11]
    tactics: {everyone: {on_hit: [wound]}}
    sides: {hero: [roluk], house: [wayar]}
    play:
      - {do: charge, inputs: {attacker: roluk, target: wayar}}
      - {start: true, inputs: {unaware: []}, expect: {roluk.ac: 8, roluk.to_hit: 2}}
      - {auto: turn, rolls: [8, 1, 2], expect: {roluk.hp: 12}}        # 8 + 6 - 1 + 7 = 20; 3 * 2 + 2
      - {next: true, rolls: [1, 1], expect: {roluk.ac: 6}}

  # The attack
  - name: 14 misses
    covers: [8]
    action: attack
    inputs: {attacker: guard, target: jaguar}
    rolls: [8]
    expect: {total: 14, result: miss, damage: 0}

  - name: 15 halves the base dice, rounding down, but not the bonus
    covers: [8, 10]
    action: attack
    inputs: {attacker: roluk, target: jaguar, situation: -1}
    rolls: [2, 4]
    expect: {total: 15, result: half, damage: 6}

  - name: a hit never heals
    covers: [10, 25]
    action: attack
    inputs: {attacker: jaguar, attacker.hp: 5, target: wayar}
    rolls: [9, 1]
    expect: {total: 21, damage: 0, target.hp: 28}

  - name: a crossbow at short, medium, long and too long a range
    covers: [9]
    sides: {hero: [roluk], house: [{like: guard, ac: 0}]}
    play:
      - do: attack
        inputs: {attacker: roluk, target: guard, weapon: crossbow, distance: 30}
        rolls: [9]
        expect: {total: 14}
      - do: attack
        inputs: {attacker: roluk, target: guard, weapon: crossbow, distance: 61}
        rolls: [9]
        expect: {total: 12}
      - do: attack
        inputs: {attacker: roluk, target: guard, weapon: crossbow, distance: 180}
        rolls: [9]
        expect: {total: 9}
      - {do: attack, inputs: {attacker: roluk, target: guard, weapon: crossbow, distance: 181}, refused: true}

  - name: a backstab doubles the base dice only
    covers: [9, 11]
    action: attack
    inputs: {attacker: roluk, target: jaguar, weapon: dagger, backstab: true}
    rolls: [5, 3]
    expect: {total: 20, damage: 8}

  - name: a backstab may be named as a row, and its bonus from behind counts once
    covers: [9, 11]
    action: attack
    inputs: {attacker: roluk, target: jaguar, weapon: dagger}
    plus: [backstab, rear]
    rolls: [5, 3]
    expect: {total: 20, damage: 8}

  - name: a ruling counts on the attack roll, and not on a Cleave's damage
    covers: [8, 20]
    action: attack
    inputs: {attacker: roluk, target: jaguar}
    plus: [2]
    rolls: [10]
    expect: {total: 26, damage: 11}

  - name: two reasons to double the base dice double them once
    covers: [11]
    action: attack
    inputs: {attacker: lancer, target: jaguar, backstab: true}
    rolls: [10, 5]
    expect: {total: 20, damage: 10}

  - name: a mounted lance doubles the base dice
    covers: [11]
    action: attack
    inputs: {attacker: lancer, target: jaguar}
    rolls: [12, 5]
    expect: {total: 20, damage: 10}

  - name: a half hit with the off hand is only a block
    covers: [12]
    action: attack
    inputs: {attacker: roluk, target: jaguar, weapon: dagger, off_hand: true}
    rolls: [6]
    expect: {total: 19, result: half, damage: 0}

  - name: a dagger guards only from a free hand
    covers: [12]
    sides: {hero: [{like: roluk, off_hand: null}], house: [guard]}
    play:
      - {do: attack, inputs: {attacker: guard, target: roluk}, rolls: [5], expect: {total: 11}}
      - {do: draw, inputs: {who: roluk, weapon: crossbow, off_hand: true}, refused: true}
      - {do: draw, inputs: {who: roluk, weapon: dagger, off_hand: true}}
      - {do: attack, inputs: {attacker: guard, target: roluk}, rolls: [5], expect: {total: 10}}
      - {do: draw, inputs: {who: roluk, weapon: crossbow}}
      - {do: attack, inputs: {attacker: guard, target: roluk}, rolls: [5], expect: {total: 11}}

  - name: a ranseur parries a club but not a javelin, and may disarm on a hit
    covers: [13]
    sides: {hero: [wayar], house: [{like: guard, max_hp: 10}]}
    play:
      - {do: attack, inputs: {attacker: guard, target: wayar}, rolls: [5], expect: {total: 12}}
      - {do: attack, inputs: {attacker: guard, target: wayar, weapon: javelin}, rolls: [5], expect: {total: 13}}
      - do: attack
        inputs: {attacker: wayar, target: guard}
        rolls: [6, 1, 1]
        choices: {on_hit: [disarm]}
        expect: {result: hit, damage: 4, guard.conditions: [disarmed]}

  - name: unattended, a ranseur disarms whenever it hits
    covers: [13]
    sides: {hero: [wayar], house: [{like: guard, max_hp: 10}]}
    play:
      - {do: attack, inputs: {attacker: wayar, target: guard}, rolls: [6, 1, 1], expect: {guard.conditions: [disarmed]}}

  - name: two claws that hit bring two rakes
    covers: [14]
    action: full_attack
    inputs: {attacker: jaguar, target: wayar}
    rolls: [6, 1,  6, 2,  6, 3,  6, 1,  6, 2]
    expect: {target.hp: 17}

  - name: a natural 1 damages that weapon until it is repaired
    covers: [15]
    sides: {hero: [roluk], house: [{like: jaguar, ac: 0}]}
    play:
      - {do: attack, inputs: {attacker: roluk, target: jaguar, weapon: crossbow}, rolls: [1], expect: {total: 7}}
      - {do: attack, inputs: {attacker: roluk, target: jaguar, weapon: crossbow}, rolls: [2], expect: {total: 7}}
      - {do: attack, inputs: {attacker: roluk, target: jaguar}, rolls: [2], expect: {total: 10}}
      - {do: repair, inputs: {who: roluk}, expect: {roluk.conditions: []}}

  - name: a natural 1 damages one dagger, and not its twins
    covers: [15]
    sides: &fumbles {hero: [roluk, cutpurse], house: [{like: guard, ac: 0, armor: no_armor, max_hp: 50}]}
    play:
      - {do: attack, inputs: &first {attacker: roluk, target: guard, weapon: dagger}, rolls: [1], expect: {total: 8}}
      - {do: attack, inputs: *first, rolls: [1], expect: {total: 7}}
      - {do: attack, inputs: &second {<<: *first, weapon: "dagger#2"}, rolls: [1], expect: {total: 8}}
      - {do: attack, inputs: *first, rolls: [5], expect: {total: 10}}
      - {do: attack, inputs: *second, rolls: [5], expect: {total: 11}}
      - {do: attack, inputs: {<<: *first, weapon: "dagger#3"}, rolls: [5], expect: {total: 12}}
      - {do: draw, inputs: {who: roluk, weapon: "dagger#3", off_hand: true}}
      - {do: full_attack, inputs: {attacker: roluk, target: guard}, rolls: [2, 13, 1], expect: {guard.hp: 47}}
      - {do: repair, inputs: {who: roluk}}
      - {do: attack, inputs: *second, rolls: [5], expect: {total: 12}}

  - name: each hand's dagger has its own damage, and keeps it through a wound
    covers: [12, 15, 20]
    tactics: {everyone: {critical: [cleave, remain]}}
    sides: *fumbles
    play:
      - {do: attack, inputs: &left {attacker: cutpurse, target: guard, off_hand: true}, rolls: [1]}
      - {do: attack, inputs: &right {attacker: cutpurse, target: guard}, rolls: [5], expect: {total: 10}}
      - {do: attack, inputs: {<<: *left, situation: 20}, rolls: [5, 1], expect: {total: 29, len(cutpurse.weapons): 1}}
      - {do: pull_out, inputs: {who: guard}}
      - {do: attack, inputs: *left, rolls: [5], expect: {total: 9}}
      - {do: attack, inputs: *right, rolls: [5], expect: {total: 10}}

  - name: a dagger that is in a wound is not harmed by its twin's natural 1
    covers: [15, 20]
    tactics: {everyone: {critical: [cleave, remain]}}
    sides: *fumbles
    play:
      - {do: attack, inputs: {<<: *left, situation: 20}, rolls: [5, 1]}
      - {do: attack, inputs: *right, rolls: [1]}
      - {do: pull_out, inputs: {who: guard}}
      - {do: attack, inputs: *left, rolls: [5], expect: {total: 10}}
      - {do: attack, inputs: *right, rolls: [5], expect: {total: 9}}

  - name: damage that a sheet lists for twins is shared, and a natural 1 adds to it for one of them
    covers: [15]
    sides: {hero: [{like: cutpurse, conditions: [damaged_weapon]}], house: [{like: guard, ac: 0, armor: no_armor}]}
    play:
      - {do: attack, inputs: *right, rolls: [1], expect: {total: 5}}
      - {do: attack, inputs: *right, rolls: [5], expect: {total: 8}}
      - {do: attack, inputs: *left, rolls: [5], expect: {total: 9}}

  - name: a snatched dagger does not gain its owner's bonus by being marked
    covers: [15, 19]
    sides:
      hero: [{like: cutpurse, snatched: [{like: dagger, to_hit: 2}]}]
      house: [{like: guard, ac: 0, armor: no_armor}]
    play:
      - {do: attack, inputs: *right, rolls: [1], expect: {total: 4}}
      - {do: attack, inputs: *right, rolls: [5], expect: {total: 7}}

  - name: a dagger that is knocked away in a tie is still lost after its natural 1
    covers: [3, 15]
    sides: {hero: [{like: roluk, off_hand: null}], house: [{like: cutpurse, max_hp: 50}]}
    play:
      - {start: true, inputs: {unaware: []}, rolls: [1, 3]}
      - {auto: round, rolls: [15, 1, 1,  1, 2,  1, 6], choices: {critical: [disarm]}}
      - {do: attack, inputs: {attacker: cutpurse, target: roluk}, refused: true}

  - name: a magic weapon is spared on a save that adds its plus
    covers: [15]
    sides: {hero: [roluk], house: [jaguar]}
    play:
      - {do: attack, inputs: {attacker: roluk, target: jaguar}, rolls: [1, 1, 12], expect: {roluk.conditions: []}}
      - do: attack
        inputs: {attacker: roluk, target: jaguar}
        rolls: [1, 1, 11]
        expect: {roluk.conditions: [damaged_weapon]}

  - name: a natural 20 worsens a hide until it heals, and armor until it is repaired
    covers: [16]
    tactics: {everyone: {critical: [cleave, remain]}}
    sides: {hero: [roluk], house: [jaguar]}
    play:
      - {do: attack, inputs: {attacker: roluk, target: jaguar}, rolls: [20], expect: {total: 34, jaguar.ac: 7}}
      - {do: heal, inputs: {who: jaguar, amount: 20}, expect: {jaguar.ac: 6, jaguar.hp: 23}}
      - {do: attack, inputs: {attacker: jaguar, target: roluk, situation: -20}, rolls: [20], expect: {roluk.ac: 7}}
      - {do: repair, inputs: {who: roluk}, expect: {roluk.ac: 6}}

  - name: a listed bonus counts the level once, and grows with it
    covers: [17]
    sides: {hero: [{like: roluk, level: 8}], house: [{like: jaguar, level: 6}], target: [{like: guard, ac: -5}]}
    play:
      - {do: attack, inputs: {attacker: roluk, target: guard}, rolls: [5], expect: {total: 9}}
      - {do: attack, inputs: {attacker: jaguar, target: guard}, rolls: [5], expect: {total: 7}}

  - name: a monster rolls a d8 for each hit die at its first wound, and not at a miss
    covers: [18]
    sides: {hero: [guard], house: [wolf]}
    play:
      - {do: attack, inputs: {attacker: guard, target: wolf}, rolls: [2], expect: {wolf.hp: null}}
      - do: attack
        inputs: {attacker: guard, target: wolf}
        rolls: [13, 2, 8, 3]
        expect: {wolf.max_hp: 11, wolf.hp: 9}
      - {do: attack, inputs: {attacker: guard, target: wolf}, rolls: [13, 2], expect: {wolf.hp: 7}}

  - name: hit points that are given are not rolled
    covers: [18]
    action: attack
    inputs: {attacker: roluk, target: guard, target.hp: 11}
    rolls: [6, 1, 1]
    expect: {damage: 6, target.hp: 5, target.max_hp: 11, target.conditions: [jack]}

  - name: nor are they when only the maximum is known
    covers: [18]
    action: wound
    inputs: {who: {like: guard, max_hp: 6, hp: null}, damage: 2}
    expect: {who.hp: 4}

  - name: a character whose hit points are unknown rolls five dice at most
    covers: [18]
    action: wound
    inputs: {who: {like: wayar, max_hp: null}, damage: 1}
    rolls: [4, 4, 4, 4, 4]
    expect: {who.hp: 19}

  - name: a character adds a fifth hit die, then rolls old ones again
    covers: [5, 18]
    sides: {hero: [roluk]}
    play:
      - {do: level_up, inputs: {who: roluk}, rolls: [5], expect: {roluk.max_hp: 25}}
      - {do: level_up, inputs: {who: roluk, old_die: 2}, rolls: [7], expect: {roluk.max_hp: 30, roluk.attacks: 1}}
      - {do: level_up, inputs: {who: roluk}, rolls: [8], expect: {roluk.max_hp: 32, roluk.attacks: 1.5}}

  - name: a hit die that comes out lower is not taken
    covers: [18]
    action: level_up
    inputs: {who: wayar, old_die: 5}
    rolls: [4]
    expect: {who.level: 8, who.max_hp: 28, who.hp: 28}

  # Wounds
  - name: the Jack turns below half, the Queen below a quarter, and healing turns them back
    covers: [24, 25]
    sides: {hero: [roluk]}
    play:
      - {do: wound, inputs: {who: roluk, damage: 10}, expect: {roluk.conditions: []}}
      - {do: wound, inputs: {who: roluk, damage: 5}, expect: {roluk.conditions: [jack], roluk.ac: 7, roluk.to_save: 0}}
      - {do: wound, inputs: {who: roluk, damage: 1}, expect: {roluk.conditions: [queen], roluk.ac: 8}}
      - {do: save, inputs: {who: roluk}, rolls: [14], expect: {saved: false}}
      - {do: heal, inputs: {who: roluk, amount: 6}, expect: {roluk.conditions: []}}

  - {name: morale holds on 11, covers: [26], action: morale, inputs: {who: wayar}, rolls: [8], expect: {holds: true}}
  - {name: a player checks no morale, covers: [26], action: morale, inputs: {who: roluk}, refused: true}

  - name: rest heals 1 a day, and stops at the maximum
    covers: [24, 26]
    sides: {hero: [{like: roluk, hp: 4}]}
    play:
      - {do: rest, inputs: {who: roluk}, expect: {roluk.hp: 5, roluk.conditions: [jack]}}
      - {do: rest, inputs: {who: roluk, days: 7}, expect: {roluk.hp: 12, roluk.conditions: []}}
      - {do: rest, inputs: {who: roluk, days: 9}, expect: {roluk.hp: 20}}
      - {do: rest, inputs: {who: roluk}, expect: {roluk.hp: 20}}

  - name: one who is down heals from 0
    covers: [26]
    sides: {hero: [{like: roluk, hp: -1}, {like: wayar, hp: -9}]}
    play:
      - {do: rest, inputs: {who: roluk, days: 7}, expect: {roluk.hp: 7}}
      - {do: rest, inputs: {who: wayar}, expect: {wayar.hp: 1, wayar.down: false}}

  - name: rest mends a hide but not armor, and rolls no hit points
    covers: [16, 18, 26]
    sides: {house: [{like: wolf, conditions: [damaged_armor]}, {like: guard, conditions: [damaged_armor]}]}
    play:
      - {do: rest, inputs: {who: wolf}, expect: {wolf.ac: 7, wolf.hp: null}}
      - {do: rest, inputs: {who: guard}, expect: {guard.ac: 9}}

  # Classes and weapons
  - name: a warlock has no bonus for level, and no save against an effect
    covers: [8, 17, 21]
    sides:
      hero: [{name: mage, class: warlock, level: 4, max_hp: 20, weapons: [staff]}]
      house: [{like: guard, max_hp: 20, weapons: [mace]}]
    play:
      - {do: attack, inputs: {attacker: mage, target: guard}, rolls: [12, 3], expect: {total: 20, damage: 3}}
      - do: attack
        inputs: {attacker: guard, target: mage}
        rolls: [15, 2]
        choices: {critical: [knock_down]}
        expect: {total: 25, mage.hp: 17, mage.conditions: [knocked_down]}

  - name: a bow is at medium range past 70 feet
    covers: [9]
    action: attack
    inputs: {attacker: {class: slayer, weapons: [bow]}, target: guard, target.hp: 9, distance: 71}
    rolls: [13, 4]
    expect: {total: 20, damage: 4}                  # 13 - 2 + 1 leather + 8

  - name: a class and a weapon under names of their own keep the rules of those that they copy
    covers: [20, 21]
    sides:
      hero:
        - name: zed
          class: {like: justiciar, name: thaumaturge}
          max_hp: 20
          weapons: [{like: broadsword, name: scimitar, dice: 1d10}]
      house: [{like: guard, max_hp: 30}]
    play:
      - {do: attack, inputs: {attacker: zed, target: guard, weapon: scimitar}, rolls: [15], expect: {damage: 10}}
      - do: attack
        inputs: {attacker: guard, target: zed}
        rolls: [15, 2, 15]
        choices: {critical: [disarm]}
        expect: {zed.hp: 18, zed.conditions: []}

  - name: the off hand strikes with the dagger that was drawn, and not another of its kind
    covers: [12]
    sides:
      hero: [{name: zed, weapons: [axe, dagger, {like: dagger, name: kris, damage_bonus: 3}]}]
      house: [{like: guard, max_hp: 30}]
    play:
      - {do: draw, inputs: {who: zed, weapon: kris, off_hand: true}}
      - {do: full_attack, inputs: {attacker: zed, target: guard}, rolls: [2, 11, 1], expect: {guard.hp: 26}}

  - name: a fist with a name of its own is kept when a weapon is snatched
    covers: [19]
    action: attack
    inputs: {attacker: {weapons: [{like: unarmed, name: cestus}]}, target: guard, target.hp: 9}
    rolls: [17, 1]
    choices: {critical: [snatch_weapon]}
    expect: {len(attacker.weapons): 2, attacker.main_weapon.name: cestus}

  - name: a fight's troubles end with it
    sides:
      hero: [{like: roluk, conditions: [surrendered, withdrawn]}]
      house:
        - like: guard
          hp: 0
          conditions: [charging, jammed, disarmed, hurt_arm, hurt_leg, knocked_down, hurt_back, blinded, winded,
                       stunned, reeling, {off_balance: {by: 2}}, {knocked_back: {by: roluk}}, {set_up: {by: roluk}},
                       {obstructed: {by: roluk}}, {about_to_charge: {target: roluk}}, several_attacks]
    play:
      - {start: true, inputs: {unaware: []}, expect: {roluk.conditions: [], guard.conditions: []}}
