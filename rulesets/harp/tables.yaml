# yaml-language-server: $schema=../../schemas/part.schema.json
constants:
  seconds_per_round: 2
  initiative_die:  {value: 1d10, basis: invented}
  two_handed_drag: {value: -5, basis: invented, about: To initiative.}
  shield_drag:     {value: -2, basis: invented, about: To initiative.}
  heavy_load_drag: {value: -5, basis: invented, about: To initiative.}

  db_per_quickness: 2
  lowest_hit: {value: 1, about: The lowest total that hits.}
  open_ended_from: {value: 96, basis: inferred, about: A d100 of this or more is rolled again and added.}
  open_ended_dice: {value: 1d100!>=96, basis: inferred, about: Keep its number the same as open_ended_from.}
  cap_lifted_from: {value: 99, basis: inferred, about: A first roll of this or more lifts the size's cap.}
  lifted_cap: {value: 120, basis: inferred}
  full_parry_bonus: {value: 10, basis: inferred, about: More DB for parrying with the whole OB.}
  stuns_add_up: {value: true, basis: invented, about: "If false, the longer stun stands."}
  armor_hampers_weapons: {value: true, basis: inferred, about: "A weapon skill uses Agility, so armor lowers OB."}

tables:
  attack_modifiers:
    about: Added to the total of every blow, shot and bolt, so a positive row makes a hit likelier and its wound worse.
    take: sum
    inputs: {attacker: combatant, target: combatant, weapon: {row_of: weapons, default: fist}}

  initiative_modifiers:
    about: Added to initiative, so a negative row makes one act later.
    take: sum
    inputs: {who: combatant}
    rows:
      two_handed: {value: two_handed_drag, when: who.weapon.hands == 2, about: A weapon that needs both hands.}
      shield:     {value: shield_drag, when: who.shield.key != 'none', about: Any shield.}
      heavy_load: {value: heavy_load_drag, when: who.heavy_load, about: A heavy load.}

  skill_ranks:
    about: A skill's bonus is the base, and so much for each rank beyond a number.
    basis: inferred
    columns: {base: int, each: int, beyond: int}
    rows:
      0:     [-25, 0,  0]
      1-10:  [  0, 5,  0]
      11-20: [ 50, 2, 10]
      21+:   [ 70, 1, 20]

  sizes:
    about: After a hit, an attack's size adds its modifier and then caps the result.
    basis: inferred
    columns: {modifier: int, cap: int}
    rows:
      tiny:   [-20,  80]
      small:  [-10,  90]
      medium: {modifier: 0, cap: 100, basis: published}
      large:  [ 10, 110]
      huge:   [ 20, 120]

  weapon_groups:
    about: A first roll from 01 up to this number is a fumble.
    basis: inferred
    columns: {fumble: int}
    rows:
      axes:         [2]
      clubs:        [2]
      short_blades: [2]
      crossbows:    [2]
      strikes:      [2]
      long_blades:  [3]
      bows:         [3]
      pole_arms:    [4]
      great_blades: [4]
      staves:       [4]
      slings:       {fumble: 3, basis: invented}
      bolts:        {fumble: 3, basis: invented, about: Attack spells.}

  weapons:
    about: Each attack's group, size and critical table, the hands that it needs, and its rounds to reload.
    basis: invented
    columns:
      group: {row_of: weapon_groups}
      size: {row_of: sizes}
      table: {table_like: slash}
      hands: {type: int, default: 1}
      reload: {type: int, default: 0}
    rows:
      longsword:      {group: long_blades, size: medium, table: slash, basis: published}
      rapier:         [long_blades,  medium, puncture,     1, 0]
      dagger:         [short_blades, small,  puncture,     1, 0]
      short_sword:    &short_sword [short_blades, small, slash, 1, 0]
      greatsword:     [great_blades, large,  slash,        2, 0]
      hand_axe:       [axes,         small,  slash,        1, 0]
      battle_axe:     [axes,         large,  slash,        2, 0]
      club:           [clubs,        small,  crush,        1, 0]
      mace:           [clubs,        medium, crush,        1, 0]
      tree_trunk:     [clubs,        huge,   crush,        2, 0]
      quarterstaff:   [staves,       medium, crush,        2, 0]
      spear:          [pole_arms,    medium, puncture,     1, 0]
      halberd:        [pole_arms,    large,  slash,        2, 0]
      short_bow:      &short_bow [bows, small, puncture, 2, 2]
      longbow:        [bows,         medium, puncture,     2, 2]
      light_crossbow: [crossbows,    medium, puncture,     2, 3]
      heavy_crossbow: [crossbows,    large,  puncture,     2, 5]
      fist:           [strikes,      small,  martial_arts, 1, 0]
      kick:           [strikes,      medium, martial_arts, 0, 0]
      nip:            [strikes,      tiny,   puncture,     0, 0]
      bite:           [strikes,      medium, puncture,     0, 0]
      fire_bolt:      [bolts,        medium, heat,         0, 0]
      frost_bolt:     [bolts,        medium, cold,         0, 0]
      lightning_bolt: [bolts,        medium, electrical,   0, 0]
      force_bolt:     [bolts,        medium, impact,       0, 0]
      shortsword:     *short_sword       # both spellings are common
      shortbow:       *short_bow
      knife:          [short_blades, tiny,   slash,        1, 0]
      broadsword:     [long_blades,  medium, slash,        1, 0]
      scimitar:       [long_blades,  medium, slash,        1, 0]
      bastard_sword:  [long_blades,  large,  slash,        2, 0]
      war_hammer:     [clubs,        medium, crush,        1, 0]
      morning_star:   [clubs,        medium, crush,        1, 0]
      flail:          [clubs,        medium, crush,        1, 0]
      maul:           [clubs,        large,  crush,        2, 0]
      javelin:        [pole_arms,    small,  puncture,     1, 0]
      lance:          [pole_arms,    large,  puncture,     1, 0]
      pike:           [pole_arms,    large,  puncture,     2, 0]
      sling:          [slings,       small,  crush,        1, 1]
      claw:           [strikes,      medium, slash,        0, 0]

  armors:
    about: What armor adds to DB, its penalty without and with the Armor skill, and what it adds to a spell's cost.
    basis: inferred
    columns: {db: int, worst: int, best: int, power_points: int}
    rows:
      none:            [ 0,    0,   0,  0]
      soft_leather:    [20,  -20,   0,  2]
      rigid_leather:   [30,  -40,  -5,  4]
      chain:           [40,  -60, -10,  6]
      plate_and_chain: [50,  -80, -15,  8]
      plate:           [60, -100, -20, 10]

  shields:
    about: What a shield adds to DB.
    basis: inferred
    columns: {db: int}
    rows:
      none:    [ 0]
      buckler: [15]
      target:  [20]
      normal:  [25]
      full:    [30]
      wall:    [40]

  spells:
    about: A few spells to fight with. One with a bolt attacks; one without heals so many Hits.
    basis: invented
    columns:
      cost: int
      bolt: {row_of: weapons, optional: true}
      heals: {type: int, default: 0}
    rows:
      fire_bolt:      {cost: 6, bolt: fire_bolt, about: A heat attack. It costs the most Hits.}
      frost_bolt:     {cost: 5, bolt: frost_bolt, about: A cold attack. It leaves the heaviest penalties.}
      lightning_bolt: {cost: 7, bolt: lightning_bolt, about: An electrical attack. It stuns the longest.}
      force_bolt:     {cost: 6, bolt: force_bolt, about: An impact attack. It batters and stuns.}
      healing:        {cost: 8, heals: 20, about: "Gives back Hits, stops bleeding and saves the dying."}

  healing_times:
    about: The days that wounds take to heal. The worst grade that applies is the one that counts.
    columns: {grade: int, days: dice}
    rows:
      light:  [1, 1d5]         # 1 to 5
      medium: [2, 1d23+2]      # 3 to 25
      severe: [3, 1d39+6]      # 7 to 45

  severity_by_hits:
    about: How bad wounds are, by the percentage of Hits lost.
    basis: invented
    type: {row_of: healing_times}
    rows:
      25 or less: light
      26-50:      medium
      51+:        severe

  severity_by_bleeding:
    about: How bad wounds are, by the bleeding at its worst.
    basis: invented
    type: {row_of: healing_times}
    rows:
      0-1: light
      2-4: medium
      5+:  severe
