# yaml-language-server: $schema=../../schemas/part.schema.json
roster:
  roluk:
    about: The hero of the author's example of play, with a +1 broadsword and Boots of Silence.
    player: true
    class: mercenary
    level: 4
    listed_level: 4
    move: 15
    max_hp: 20
    ac: 6
    armor: metal
    stealth: 1
    weapons:
      - {like: broadsword, to_hit: 5, damage_bonus: 4, plus: 1}
      - {like: dagger,     to_hit: 4, damage_bonus: 2}
      - {like: dagger,     to_hit: 4, damage_bonus: 2}
      - {like: dagger,     to_hit: 4, damage_bonus: 2}
      - {like: crossbow,   to_hit: 3, damage_bonus: 1}
    off_hand: dagger

  wayar:
    about: The mercenary whom Roluk comes for.
    class: mercenary
    level: 7
    listed_level: 7
    move: 15
    max_hp: 28
    ac: 8
    weapons:
      - {like: ranseur, to_hit: 6, damage_bonus: 2}

  jaguar:
    about: It leaps in with two claws and a bite, and rakes if both claws hit.
    class: monster
    level: 4
    move: 15
    max_hp: 23
    size: large
    ac: 6
    surprised_on: 1
    weapons: [claw, bite, rake]
    opening: leap

  guard:
    about: An extra, whose hit points are rolled at the first wound.
    move: 9
    ac: 8
    armor: leather
    weapons: [club, javelin]

  spearman:
    basis: invented
    about: A guard who can set a spear against a charge.
    like: guard
    weapons: [spear, club]

  lancer:
    basis: invented
    about: A justiciar on horseback, who opens with a charge.
    class: justiciar
    level: 3
    move: 18
    max_hp: 15
    ac: 4
    armor: metal
    mounted: true
    weapons: [{like: lance, to_hit: 2}, {like: broadsword, to_hit: 2}]
    opening: charge

  cutpurse:
    basis: invented
    about: A spider with a dagger in each hand.
    class: spider
    level: 3
    max_hp: 11
    ac: 7
    armor: leather
    stealth: 1
    weapons: [{like: dagger, to_hit: 2}, {like: dagger, to_hit: 2}]
    off_hand: dagger
    belongings: [purse, lockpicks]

  wolf:
    basis: invented
    about: A lesser monster, whose hit points are rolled at the first wound.
    class: monster
    level: 2
    move: 18
    ac: 7
    weapons: [{like: bite, dice: 1-6}]
