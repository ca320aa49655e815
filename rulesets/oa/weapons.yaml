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
      # Our own numbers, scaled to the rows above.
      ninja_to:    {damage: 1d8,   kind: melee,   size: medium, feet:  3, hands: 1, basis: invented}
      nodachi:     {damage: 1d10,  kind: melee,   size: large,  feet:  5, hands: 2, basis: invented}
      nunchaku:    {damage: 1d6,   kind: melee,   size: small,  feet:  2, hands: 1, basis: invented}
      sai:         {damage: 1d4,   kind: melee,   size: small,  feet:  2, hands: 1, basis: invented}
      jitte:       {damage: 1d4,   kind: melee,   size: small,  feet:  2, hands: 1, basis: invented}
      tonfa:       {damage: 1d6,   kind: melee,   size: small,  feet:  2, hands: 1, basis: invented}
      kusari_gama: {damage: 1d6,   kind: melee,   size: medium, feet:  8, hands: 2, basis: invented}
      dagger:      {damage: 1d4,   kind: melee,   size: small,  feet:  1, hands: 1, basis: invented}
      club:        {damage: 1d6,   kind: melee,   size: medium, feet:  3, hands: 1, basis: invented}
      mace:        {damage: 1d6+1, kind: melee,   size: medium, feet:  3, hands: 1, basis: invented}
      hand_axe:    {damage: 1d6,   kind: melee,   size: small,  feet:  2, hands: 1, basis: invented}
      battle_axe:  {damage: 1d8,   kind: melee,   size: medium, feet:  4, hands: 1, basis: invented}
      long_sword:  {damage: 1d8,   kind: melee,   size: medium, feet:  3, hands: 1, basis: invented}
      spear:       {damage: 1d6,   kind: melee,   size: large,  feet:  7, hands: 1, basis: invented}
      trident:     {damage: 1d6+1, kind: melee,   size: large,  feet:  6, hands: 2, basis: invented}
      halberd:     {damage: 1d10,  kind: melee,   size: large,  feet:  6, hands: 2, basis: invented}
      lance:       {damage: 1d6,   kind: melee,   size: large,  feet: 10, hands: 1, basis: invented}
      hankyu:      {damage: 1d6,   kind: missile, size: medium, feet:  4, hands: 2, shots: 2, basis: invented}
      sling:       {damage: 1d4,   kind: missile, size: small,  feet:  2, hands: 1, shots: 1, basis: invented}
      dart:        {damage: 1d3,   kind: missile, size: small,  feet:  1, hands: 1, shots: 3, basis: invented}
      javelin:     {damage: 1d6,   kind: missile, size: medium, feet:  5, hands: 1, shots: 1, basis: invented}

functions:
  spare_weapons: {inputs: {who: combatant}, is: "[one for one in who.weapons if one.name != who.weapon.name]"}

actions:
  draw_weapon:
    about: Spend the turn taking another of one's weapons in hand.
    basis: invented
    inputs:
      who: combatant
      weapon:
        about: By default, the first that is not in hand.
        from: spare_weapons(who) + [who.weapon]
    explain: []
    steps:
      - require: still_fighting(who)
        otherwise: "{who} is out of the fight"
      - require: spare_weapons(who)
        otherwise: "{who} carries no other weapon: list them in the sheet's weapons"
      - require: weapon.name != who.weapon.name
        otherwise: "{who}'s {weapon} is {'on the ground: use recover_weapon' if who.conditions.disarmed else 'in hand'}"
      - say: "{who} draws the {weapon} in place of the {who.weapon}"
      - id: stow
        about: The old weapon goes into the list as it now is, even if the list lacked it.
        set:
          who.weapons: >-
            [who.weapon if one.name == who.weapon.name else one for one in who.weapons]
            + ([who.weapon] if spare_weapons(who) == who.weapons else [])
        quiet: true
      - {id: take, set: {who.weapon: weapon, who.grip_loosened: false}}
      - {when: who.conditions.disarmed, call: rearm, pass: [who]}
