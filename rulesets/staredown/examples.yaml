# yaml-language-server: $schema=../../schemas/part.schema.json
examples:
  # Reading an opponent.

  - name: the author's bujin studies a man at practice for 3 rounds, and needs 4 or less
    covers: [1, 2, 3, 4]
    action: assess
    inputs: {observer: bujin, subject: swordsman}
    rolls: [4]
    expect: {rounds: 3, needed: 4, success: true, base_seen: 0, attribute_seen: 1, class_seen: 0}

  - name: the author's bujin needs 2 or less if the man is walking
    covers: [3]
    action: assess
    inputs: {observer: bujin, subject: swordsman, fighting: false}
    rolls: [3]
    expect: {rounds: 3, needed: 2, success: false, total_seen == null: true}

  - name: a novice is slow, and half of 1 rounds down to no chance
    covers: [1, 3]
    action: assess
    inputs: {observer: bujin, observer.level: 1, subject: swordsman, fighting: false}
    rolls: [1]
    expect: {rounds: 5, needed: 0, success: false}

  - name: a master is quick, and uses Wisdom when it is the better
    covers: [1, 2, 4]
    action: assess
    inputs: {observer: bujin, observer.level: 9, observer.wisdom_modifier: 2, subject: iai_master}
    rolls: [6]
    expect: {rounds: 1, needed: 8, base_seen: 5, attribute_seen: 1, class_seen: 1, total_seen: 7}

  - name: a failure bars another try at that subject alone, until he is seen to fight
    covers: [5]
    sides: {inn: [bujin], road: [swordsman, ashigaru]}
    play:
      - {do: assess, inputs: {observer: bujin, subject: swordsman, fighting: false}, rolls: [5]}
      - {do: assess, inputs: {observer: bujin, subject: swordsman, fighting: false}, refused: true}
      - {do: assess, inputs: {observer: bujin, subject: ashigaru, fighting: false}, rolls: [5]}
      - {do: attack, inputs: {attacker: swordsman, target: ashigaru}, rolls: [2]}
      - {do: assess, inputs: {observer: bujin, subject: ashigaru, fighting: false}, refused: true}
      - do: assess
        inputs: {observer: bujin, subject: swordsman, fighting: false}
        rolls: [2]
        expect: {success: true}
      - {do: assess, inputs: {observer: bujin, subject: ashigaru}, rolls: [4], expect: {success: true}}

  - name: one who holds back in a fight is misread, with no save
    covers: [6]
    action: assess
    inputs: {observer: bujin, subject: wanderer}
    rolls: [1]
    expect: {total_seen: 1, base_seen: 1, attribute_seen: 0, class_seen: 0}

  - name: holding back costs him on his attacks, until he stops
    covers: [6]
    sides: {inn: [bujin], road: [swordsman]}
    play:
      - {do: hold_back, inputs: {fighter: bujin, bonus: 4}, refused: true}
      - {do: hold_back, inputs: {fighter: bujin, bonus: 0}, expect: {bujin.to_hit: 0}}
      - {do: attack, inputs: {attacker: bujin, target: swordsman}, rolls: [9], expect: {hit: false}}
      - {do: show_skill, inputs: {fighter: bujin}}
      - {do: attack, inputs: {attacker: bujin, target: swordsman}, rolls: [7, 3], expect: {swordsman.hp: 27}}

  - name: at rest, a save keeps his skill hidden
    covers: [7]
    action: assess
    inputs: {observer: bujin, subject: wanderer, fighting: false}
    rolls: [9, 2]
    expect: {success: true, total_seen: 1}

  - name: a failed save gives him away
    covers: [4, 7]
    action: assess
    inputs: {observer: bujin, subject: wanderer, fighting: false}
    rolls: [8, 2]
    expect: {base_seen: 4, attribute_seen: 1, class_seen: 1, total_seen: 6}

  # The first strike.

  - name: the author's duel, where 11 against 18 takes x6 and gives x2
    covers: [9, 10, 13, 14]
    action: first_strike
    inputs: {first: swordsman, second: swordsman, rounds: 5}
    rolls: [10, 17, 4, 3]
    expect: {first_multiplier: 6, second_multiplier: 2, first_takes: 24, second_takes: 10, first.hp: 6, second.hp: 20}

  - name: both miss
    covers: [11, 12]
    action: first_strike
    inputs: {first: swordsman, second: swordsman, rounds: 5}
    rolls: [8, 8]
    expect: {first_multiplier: 0, second_multiplier: 0, first.hp: 30, second.hp: 30}

  - name: one hits, after two rounds, for three times his whole damage
    covers: [9, 11, 12, 14]
    action: first_strike
    inputs: {first: swordsman, second: swordsman, rounds: 2}
    rolls: [1, 9, 5]
    expect: {first_multiplier: 3, second_multiplier: 0, first_takes: 18, second_takes: 0}

  - name: nine rounds are no better than five, and equal totals kill both
    covers: [9, 10, 13]
    action: first_strike
    inputs: {first: swordsman, second: swordsman, rounds: 9}
    rolls: [12, 12, 4, 8]
    expect: {first_multiplier: 6, second_multiplier: 6, first.hp: -24, second.hp: 0}

  - name: no margin brings a hit below x1
    covers: [13]
    action: first_strike
    inputs: {first: swordsman, second: swordsman, rounds: 1}
    rolls: [20, 9, 1, 1]
    expect: {first_multiplier: 1, second_multiplier: 2, first_takes: 2, second_takes: 4}

  - name: drawing costs 4, but not with Fast Draw
    covers: [11]
    action: first_strike
    inputs:
      {first: swordsman, first.drawn: false, second: swordsman, second.drawn: false, second.fast_draw: true, rounds: 0}
    rolls: [12, 9, 3]
    expect: {first_takes: 4, second_takes: 0, first.drawn: true, second.drawn: true}

  - name: a weapon drawn beforehand costs nothing
    covers: [11]
    sides: {east: [swordsman], west: [bujin]}
    play:
      - {do: sheathe, inputs: {fighter: swordsman}, expect: {swordsman.drawn: false}}
      - {do: draw, inputs: {fighter: swordsman}}
      - {do: first_strike, inputs: {first: swordsman, second: bujin}, rolls: [11, 1, 2], expect: {second_takes: 3}}

  - name: a feeble hit heals nobody
    covers: [14]
    action: first_strike
    inputs: {first: swordsman, first.strength_modifier: -2, second: swordsman, rounds: 5}
    rolls: [15, 1, 1]
    expect: {second_multiplier: 6, second.hp: 30}

  # Modifiers.

  - name: a ruling counts for the first of the two, and toward the margin
    covers: [13]
    action: first_strike
    inputs: {first: swordsman, second: swordsman, rounds: 5}
    plus: [7]
    rolls: [10, 10, 1, 1]
    expect: {first_multiplier: 2, second_multiplier: 6}

  - name: a named row counts in a normal attack
    action: attack
    inputs: {attacker: swordsman, target: swordsman}
    plus: [drawing]
    rolls: [12]
    expect: {hit: false}

  - name: a natural 20 does no more than its damage
    action: attack
    inputs: {attacker: swordsman, target: swordsman}
    rolls: [20, 3]
    expect: {target.hp: 26, attacker.struck_true: false}

  # Weapons.

  - name: a weapon under a name of its own cuts like the row that it copies
    covers: [11, 14]
    action: first_strike
    inputs: {first: swordsman, first.weapon: {like: katana, name: shortsword}, second: swordsman, rounds: 1}
    rolls: [9, 1, 8]
    expect: {second_takes: 18, first.weapon.name: shortsword}

  # Rest.

  - name: a day of rest gives a bujin of level 5 five hit points
    covers: [16]
    action: rest
    inputs: {who: bujin, who.hp: 10}
    expect: {who.hp: 15}

  - name: a week of rest stops at the maximum
    covers: [16]
    action: rest
    inputs: {who: bujin, who.hp: 10, days: 7}
    expect: {who.hp: 24}

  - name: one who is down heals from 0
    covers: [16]
    action: rest
    inputs: {who: bujin, who.hp: -20, days: 2}
    expect: {who.hp: 10}

  - name: level 0 still heals 1 a day
    covers: [16]
    action: rest
    inputs: {who: ashigaru, who.level: 0, who.hp: 0, days: 3}
    expect: {who.hp: 3}

  - name: rest takes nothing from one who is above his maximum
    covers: [16]
    action: rest
    inputs: {who: bujin, who.hp: 26}
    expect: {who.hp: 26}
