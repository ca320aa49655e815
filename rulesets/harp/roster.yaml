# yaml-language-server: $schema=../../schemas/part.schema.json
roster:
  athan:
    about: The swordsman of a reviewer's example, which gives his sword, ranks, Strength and Agility. The rest is ours.
    basis: inferred
    weapon: longsword
    ranks: 6
    strength: 6
    agility: 7
    quickness: 5
    insight: 2
    constitution: 80
    endurance: 85
    armor: soft_leather
    armor_skill: 30
    shield: normal

  kobold:
    about: His foe. The example gives DB 60 and 70 Hits. The rest is ours.
    basis: inferred
    weapon: short_sword
    ranks: 7
    agility: 8
    quickness: 10
    endurance: 70
    armor: soft_leather
    armor_skill: 20
    shield: target

  kobold_archer: {like: kobold, about: Shoots every third round., basis: invented, weapon: short_bow, shield: none}

  guard:
    about: A spear, a shield and a habit of parrying.
    basis: invented
    weapon: spear
    ranks: 10
    strength: 5
    agility: 3
    quickness: 3
    constitution: 70
    endurance: 75
    armor: rigid_leather
    armor_skill: 35
    shield: normal

  crossbowman:
    like: guard
    about: One heavy shot, then a long wait.
    basis: invented
    weapon: heavy_crossbow
    shield: none

  knight:
    about: Slow, and very hard to hurt.
    basis: invented
    weapon: greatsword
    ranks: 20
    strength: 10
    agility: 6
    quickness: 4
    constitution: 90
    endurance: 120
    armor: plate
    armor_skill: 80
    usual_parry: 10

  monk:
    about: Quick, unarmored and stunning.
    basis: invented
    weapon: kick
    ranks: 12
    strength: 5
    agility: 10
    quickness: 12
    insight: 7
    constitution: 75
    endurance: 80

  mage:
    about: Bolts while the Power Points last, then a staff.
    basis: invented
    weapon: quarterstaff
    ranks: 3
    agility: 3
    quickness: 7
    insight: 8
    endurance: 55
    spells: [fire_bolt, frost_bolt, lightning_bolt, force_bolt]
    spell_ob: 55
    power_points: 36

  cleric:
    about: Heals a friend who is dying or down, and pays extra for doing it in chain.
    basis: invented
    weapon: mace
    ranks: 8
    strength: 5
    agility: 2
    quickness: 2
    insight: 8
    constitution: 75
    endurance: 75
    armor: chain
    armor_skill: 50
    shield: buckler
    spells: [healing]
    power_points: 30

  fighter:
    about: A broadsword, chain and a shield.
    basis: invented
    weapon: broadsword
    ranks: 10
    strength: 8
    agility: 5
    quickness: 3
    constitution: 85
    endurance: 95
    armor: chain
    armor_skill: 50
    shield: normal

  ranger:
    about: A longbow and light armor.
    basis: invented
    weapon: longbow
    ranks: 9
    strength: 4
    agility: 8
    quickness: 6
    insight: 6
    constitution: 75
    endurance: 80
    armor: soft_leather
    armor_skill: 25

  rogue:
    about: A rapier and a buckler.
    basis: invented
    weapon: rapier
    ranks: 8
    strength: 4
    agility: 8
    quickness: 7
    insight: 3
    constitution: 70
    endurance: 70
    armor: soft_leather
    armor_skill: 25
    shield: buckler

  thief:
    about: Acts early, but has only a dagger.
    basis: invented
    weapon: dagger
    ranks: 7
    strength: 1
    agility: 10
    quickness: 10
    insight: 5
    constitution: 60
    endurance: 60
    armor: soft_leather
    armor_skill: 20

  harper:
    about: A minstrel with a short sword and a little healing.
    basis: invented
    weapon: short_sword
    ranks: 6
    strength: 2
    agility: 6
    quickness: 6
    insight: 6
    constitution: 60
    endurance: 60
    armor: soft_leather
    armor_skill: 20
    spells: [healing]
    power_points: 20

  warrior_mage:
    about: Three bolts, then a sword.
    basis: invented
    weapon: longsword
    ranks: 7
    strength: 5
    agility: 5
    quickness: 5
    insight: 4
    constitution: 70
    endurance: 70
    armor: soft_leather
    armor_skill: 25
    spells: [fire_bolt]
    spell_ob: 45
    power_points: 24

  giant_rat:
    about: A tiny attack, which never gets far up the table.
    basis: invented
    weapon: nip
    ob: 30
    quickness: 10
    constitution: 15
    endurance: 20

  wolf:
    about: Its bites bleed.
    basis: invented
    weapon: bite
    ob: 55
    quickness: 14
    insight: 4
    endurance: 65

  ogre:
    about: A huge attack, and a hide as good as rigid leather.
    basis: invented
    weapon: tree_trunk
    ob: 75
    db: 30
    usual_parry: 50
    constitution: 100
    endurance: 170
