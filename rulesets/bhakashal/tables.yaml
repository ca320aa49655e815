# yaml-language-server: $schema=../../schemas/part.schema.json
constants:
  rear_bonus: {value: 2, about: To hit from behind}
  leap_bonus: {value: 2, about: To hit while leaping}
  dagger_guard: {value: 1, about: How much a weapon in the off hand improves AC}
  set_up_bonus: {value: 4, about: To hit a foe whom an ally has set up}
  feet_per_range: {value: 10, basis: inferred, about: The feet in one step of a weapon's ranges}
  halves_round_up: {value: false, basis: invented, about: Which way half of an odd number goes}
  least_damage: {value: 0, basis: invented, about: The least that a hit deals}
  hp_per_pip: {value: 1, basis: inferred, about: The price of moving a die by one}
  save_target: {value: 15, basis: invented, about: What 1d20 and half the level must reach on a save against breath}
  morale_target: {value: 11, basis: invented, about: What 1d20 and half the level must reach to fight on}
  last_hit_die: {value: 5, about: Characters gain no hit dice past this level}
  keeps_better_die: {value: true, basis: inferred, about: A hit die that is rolled again never comes out lower}
  days_to_mend: {value: 30, about: How long a broken limb is useless}
  hp_per_day: {value: 1, basis: invented, about: What a day of rest heals}
  takes_an: {value: [axe, arbalest, estoc], about: The names of weapons that are told with "an" and not "a"}

tables:
  attack_roll:
    about: What an attack's total comes to.
    rows:
      14 or less: miss
      15-19: half
      20-24: hit
      25+: critical

  range_penalty:
    about: What range does to a missile's attack roll.
    rows:
      short: 0
      medium: {value: -2, basis: invented}
      long: {value: -5, basis: invented}

  classes:
    about: What each kind of combatant gets.
    columns:
      kind: {one_of: [character, monster, extra]}
      hit_per_level: {type: number, about: The to-hit bonus for each level or hit die}
      avoids_effects: {type: bool, about: Has a save against combat effects}
      quick_hands: {type: bool, about: Attacks at once with a snatched weapon}
      three_for_two: {type: int, optional: true, about: The level that brings 3/2 attacks}
    rows:
      #           kind       hit  avoids quick  3/2
      mercenary: [character, 0.5, true,  true,  7]
      justiciar: [character, 0,   true,  false, null]
      spartan:   [character, 0,   true,  false, null]
      spider:    [character, 0,   false, true,  null]
      monster:   [monster,   1,   false, false, null]
      extra:     [extra,     0,   false, false, null]

      warlock:   {basis: inferred, kind: character, hit_per_level: 0, avoids_effects: false, quick_hands: false}
      slayer:    {basis: inferred, kind: character, hit_per_level: 0, avoids_effects: false, quick_hands: false}
      seer:      {basis: invented, kind: character, hit_per_level: 0, avoids_effects: false, quick_hands: false}

  hit_die:
    about: The die of hit points for each level. Level 0 rolls it once.
    type: dice
    rows:
      extra: 1d6
      monster: {value: 1d8, basis: inferred}
      character: {value: 1d8, basis: invented}

  weapons:
    about: Weapons as they come. A sheet adds its own listed to-hit and damage bonuses.
    columns:
      dice: {type: dice, about: Against a small or medium target}
      large: {type: dice, default_from: self.dice, about: Against a large target}
      speed: {type: int, default: 1}
      metal: {type: int, default: 0, about: To hit metal armor}
      leather: {type: int, default: 0, about: To hit leather armor}
      no_armor: {type: int, default: 0, about: To hit a target with no armor}
      kind: {one_of: [melee, missile, natural], default: melee}
      length: {type: int, default: 0, about: Only says which of two weapons is longer}
      hands: {type: int, default: 1}
      criticals: {list_of: {row_of: weapon_criticals}, default: []}
      ranges: {list_of: int, default: [], about: Where short and medium and long range end}
      parry: {type: int, default: 0, about: How much it improves AC against shorter melee weapons}
      on_hit: {row_of: combat_effects, optional: true, about: An effect that it may have on a regular hit}
      in_a_charge: {one_of: [mounted, set], optional: true, about: How it comes to deal double damage}
      times: {type: int, default: 1, about: How often a natural weapon strikes in a turn}
      follows: {type: text, optional: true, about: It strikes only if that weapon hit every time}
      to_hit: {type: int, optional: true, about: The wielder's listed bonus. Without one it is level and plus}
      damage_bonus: {type: int, default_from: self.plus, about: The wielder's listed bonus}
      plus: {type: int, default: 0, about: A magic weapon's plus}
      mark: {type: int, default: 0, about: Tells one of several identical weapons from the rest}
    rows:
      broadsword: {dice: 2-8, large: 2-7, speed: 3,            leather: 2, no_armor: 3, length: 3, criticals: [cleave]}
      dagger:     {dice: 1-4, large: 1-3, speed: 1, metal: -2, leather: 1, no_armor: 3, length: 1,
                   criticals: [remain, stab, dual_wield]}
      crossbow:   {dice: 2-5,             speed: 4, metal: -1, leather: 2, no_armor: 3, kind: missile, hands: 2,
                   criticals: [remain], ranges: [6, 12, 18]}
      ranseur:    {dice: 2-8,             speed: 4, metal: -1,             no_armor: 1, length: 8, hands: 2,
                   parry: 1, on_hit: disarm, in_a_charge: set}
      claw:       {dice: 1-3,             speed: 1, metal: -2, leather: 1, no_armor: 3, kind: natural, times: 2}
      bite:       {dice: 1-8,             speed: 1, metal: -2, leather: 1, no_armor: 3, kind: natural}
      rake:       {dice: 2-5,             speed: 1, metal: -2, leather: 1, no_armor: 3, kind: natural, times: 2,
                   follows: claw}

      club:       {basis: invented, dice: 1-6, speed: 2, length: 2}
      javelin:    {basis: invented, dice: 1-6, speed: 2, length: 4, kind: missile, ranges: [3, 6, 9]}
      spear:      {basis: invented, dice: 1-6, speed: 3, length: 7, in_a_charge: set}
      lance:      {basis: invented, dice: 1-8, speed: 4, length: 12, in_a_charge: mounted}
      unarmed:    {basis: invented, dice: 1-2, speed: 1, kind: natural}

      shortsword: {basis: invented, dice: 1-6, large: 1-8,  speed: 2, metal: -1, no_armor: 2, length: 2,
                   criticals: [stab, dual_wield]}
      longsword:  {basis: invented, dice: 1-8, large: 1-12, speed: 3, leather: 1, no_armor: 2, length: 3,
                   criticals: [cleave]}
      greatsword: {basis: invented, dice: 1-10, large: 3d6, speed: 5, metal: 1, leather: 2, no_armor: 1, length: 6,
                   hands: 2, criticals: [cleave]}
      mace:       {basis: invented, dice: 2-7, large: 1-6,  speed: 3, metal: 1, length: 2}
      hammer:     {basis: invented, dice: 2-5, large: 1-4,  speed: 2, metal: 1, length: 2}
      axe:        {basis: invented, dice: 1-8,              speed: 4, metal: -1, leather: 1, no_armor: 2, length: 3,
                   criticals: [cleave]}
      staff:      {basis: invented, dice: 1-6,              speed: 2, metal: -2, no_armor: 1, length: 6, hands: 2}
      bow:        {basis: invented, dice: 1-6,              speed: 3, metal: -1, leather: 1, no_armor: 2, kind: missile,
                   hands: 2, criticals: [remain], ranges: [7, 14, 21]}
      sling:      {basis: invented, dice: 1-4,              speed: 3, metal: -2, no_armor: 1, kind: missile,
                   ranges: [4, 8, 16]}
