# yaml-language-server: $schema=../../schemas/part.schema.json
roster:
  kensai:    {class: kensai,    ac: 7,  max_hp: 9,  honor: 30, weapon: katana}
  samurai:   {class: samurai,   ac: 4,  max_hp: 10, honor: 35, weapon: katana}
  shukenja:  {class: shukenja,  ac: 8,  max_hp: 7,  honor: 25, weapon: jo}
  wu_jen:    {class: wu_jen,    ac: 10, max_hp: 4,  honor: 15, weapon: bo}
  bushi:     {class: bushi,     ac: 6,  max_hp: 8,  honor: 15, weapon: katana}
  barbarian: {class: barbarian, ac: 7,  max_hp: 12, honor: 10, weapon: tetsubo, strength_to_hit: 1, strength_damage: 1}
  sohei:     {class: sohei,     ac: 5,  max_hp: 8,  honor: 20, weapon: naginata}
  monk:      {class: monk,      ac: 8,  max_hp: 6,  honor: 25, weapon: bare_hands, martial_arts: true}
  yakuza:    {class: yakuza,    ac: 8,  max_hp: 6,  honor: 15, weapon: wakizashi}

  bandit:       {class: bushi, level: 0, ac: 8, max_hp: 4, weapon: yari}
  pikeman:      {like: bushi, weapon: long_spear, intent: unhorse}
  constable:    {like: bushi, weapon: bo, intent: disarm}
  horse_archer: {like: samurai, level: 3, max_hp: 20, weapon: daikyu, mounted: true, horsemanship: true, pace: 40}
  sword_master: {like: kensai, level: 9, max_hp: 55, honor: 70, iaijutsu: true, weapon: {like: katana, magic: 1}}

  bakemono: {class: bushi, ac: 6, max_hp: 5, intelligence: 6, weapon: kama, about: A goblin without honor.}
  wild_dog:
    about: Too simple to subdue, and with no weapon to drop.
    class: bushi
    ac: 7
    max_hp: 6
    intelligence: 2
    humanoid: false
    speaks: false
    weapon: claws
