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

  # Opponents need only Hit Dice. The assassin is from the author's examples.
  assassin:   {hd: 3}
  scavenger:  {hd: 1, basis: invented}
  trooper:    {hd: 2, weapon: rifle, basis: invented}
  enforcer:   {hd: 4, basis: invented}
  war_robot:  {hd: 6, fearless: true, basis: invented}
  void_beast: {hd: 10, basis: invented}
