# yaml-language-server: $schema=../../schemas/part.schema.json
roster:
  # Characters. Kaylia is from the author's examples, which give none of her numbers.
  kaylia:     {level: 1, physique: 10, agility: 13, intellect: 11, willpower: 12,
               max_vitality: 10, weapon: pistol, basis: invented}
  marauder:   {level: 2, physique: 15, agility: 10, intellect: 8, willpower: 10,
               max_vitality: 18, weapon: two_handed_axe, basis: invented}
  scout:      {level: 2, physique: 9, agility: 15, intellect: 12, willpower: 9,
               max_vitality: 13, weapon: rifle, basis: invented}
  monk:       {level: 3, physique: 12, agility: 14, intellect: 10, willpower: 15,
               max_vitality: 17, weapon: unarmed, pulls_punches: true, basis: invented}
  sun_knight: {level: 5, physique: 16, agility: 13, intellect: 10, willpower: 14,
               max_vitality: 30, weapon: solar_blade, basis: invented}

  # Starting characters: one for each attribute, and then some common trades.
  tough:      {level: 1, physique: 14, agility: 11, intellect: 9, willpower: 10,
               max_vitality: 14, weapon: sword, basis: invented}
  nimble:     {level: 1, physique: 10, agility: 14, intellect: 11, willpower: 9,
               max_vitality: 11, weapon: pistol, basis: invented}
  smart:      {level: 1, physique: 9, agility: 11, intellect: 14, willpower: 10,
               max_vitality: 9, weapon: pistol, basis: invented}
  gifted:     {level: 1, physique: 10, agility: 9, intellect: 11, willpower: 14,
               max_vitality: 8, weapon: staff, basis: invented}
  soldier:    {level: 1, physique: 13, agility: 13, intellect: 9, willpower: 9,
               max_vitality: 13, weapon: rifle, basis: invented}
  pilot:      {level: 1, physique: 9, agility: 14, intellect: 12, willpower: 9,
               max_vitality: 10, weapon: laser_pistol, basis: invented}
  smuggler:   {level: 1, physique: 9, agility: 13, intellect: 12, willpower: 10,
               max_vitality: 10, weapon: holdout_pistol, basis: invented}
  mechanic:   {level: 1, physique: 12, agility: 10, intellect: 13, willpower: 9,
               max_vitality: 11, weapon: club, basis: invented}
  medic:      {level: 1, physique: 9, agility: 11, intellect: 13, willpower: 11,
               max_vitality: 9, weapon: holdout_pistol, basis: invented}
  sorcerer:   {level: 1, physique: 9, agility: 9, intellect: 12, willpower: 14,
               max_vitality: 8, weapon: dagger, basis: invented}

  # Opponents need only Hit Dice. The assassin is from the author's examples.
  assassin:   {hd: 3}
  scavenger:  {hd: 1, basis: invented}
  trooper:    {hd: 2, weapon: rifle, basis: invented}
  enforcer:   {hd: 4, basis: invented}
  war_robot:  {hd: 6, fearless: true, basis: invented}
  void_beast: {hd: 10, basis: invented}
  cultist:    {hd: 1, weapon: dagger, basis: invented}
  pirate:     {hd: 2, weapon: pistol, basis: invented}
  bounty_hunter: {hd: 5, weapon: laser_rifle, basis: invented}
