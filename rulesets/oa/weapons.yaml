# yaml-language-server: $schema=../../schemas/part.schema.json
tables:
  sizes:
    about: Weapon sizes, ranked for disarming.
    columns: {rank: int}
    rows:
      small:  [1]
      medium: [2]
      large:  [3]

  weapons:
    about: Each weapon's damage against a foe of human size, with its own size, its length and the hands that it takes.
    basis: inferred
    columns:
      damage: dice
      kind: {one_of: [melee, missile, unarmed, natural]}
      size: {row_of: sizes}
      feet: {type: int, about: Length.}
      hands: {type: int, about: 0 for what can't be dropped.}
      shots: {type: int, default: 0, about: A missile weapon's rate of fire in a round.}
      magic: {type: int, default: 0, about: Added to hit and to damage.}
      quality: {type: int, default: 0, about: Added to damage for fine workmanship.}
    rows:
      #            damage kind     size  feet hands shots
      tanto:      [1d4,   melee,   small,   1, 1]
      kama:       [1d6,   melee,   small,   2, 1]
      wakizashi:  [1d8,   melee,   small,   2, 1]
      jo:         [1d6,   melee,   medium,  4, 1]
      katana:     [1d10,  melee,   medium,  3, 1]
      bo:         [1d6,   melee,   large,   6, 2]
      naginata:   [1d8,   melee,   large,   7, 2]
      tetsubo:    [1d8,   melee,   large,   5, 2]
      yari:       [1d6,   melee,   large,   8, 2]
      long_spear: [1d8,   melee,   large,  12, 2]
      shuriken:   [1d4,   missile, small,   0, 1,   2]
      daikyu:     [1d8,   missile, large,   7, 2,   2]
      crossbow:   [1d4,   missile, medium,  3, 2,   1]
      bare_hands: [1d6,   unarmed, small,   0, 0]
      claws:      [1d6,   natural, small,   0, 0]
