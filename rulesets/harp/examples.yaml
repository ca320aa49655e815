# yaml-language-server: $schema=../../schemas/part.schema.json
examples:
  - name: a reviewer's example, in which Athan attacks the kobold three times running
    covers: [4, 6, 7, 10, 12, 13, 14]
    sides: {heroes: [athan], monsters: [kobold]}
    play:
      - do: attack
        inputs: &athan_attacks {attacker: athan, target: kobold}
        rolls: [21]
        expect: {total: 4, hit: true, critical: 4, hits: 5, kobold.hits: 65, kobold.db: 60, kobold.stun: 0}
      - do: attack
        inputs: *athan_attacks
        rolls: [80]
        expect: {total: 63, hits: 18, kobold.hits: 47, kobold.stun: 1, kobold.db: 50, kobold.bleeding: 0}
      - do: attack
        inputs: *athan_attacks
        rolls: [80]
        expect: {total: 73, hits: 20, kobold.hits: 27, kobold.stun: 2, kobold.db: 35, kobold.bleeding: 1}

  - name: OB and DB can be given outright, and a wound still lowers that DB
    covers: [4, 6, 14]
    action: attack
    inputs: {<<: *athan_attacks, attacker.ob: 70, target.db: 40}
    rolls: [33]
    expect: {total: 63, target.db: 30, target.ob: 33}

  - name: flanking, cover and the attacker's own wounds all count
    covers: [4, 6, 14]
    action: attack
    inputs: {<<: *athan_attacks, modifier: 20, cover: 15, attacker.penalty: -10}
    rolls: [50]
    expect: {total: 28}          # 50 + 43 - 10 + 20 - 60 - 15

  - name: no ranks give -25, and fifteen give 60
    covers: [5]
    action: attack
    inputs: {<<: *athan_attacks, attacker.ranks: 0, target.ranks: 15}
    rolls: [50]
    expect: {attacker.ob: -12, target.weapon_skill: 60}

  - name: ten ranks give 50, and twenty-three give 73
    covers: [5]
    action: attack
    inputs: {<<: *athan_attacks, attacker.ranks: 10, target.ranks: 23}
    rolls: [50]
    expect: {attacker.ob: 63, target.weapon_skill: 73}

  - name: a total of 0 misses
    covers: [7]
    action: attack
    inputs: *athan_attacks
    rolls: [17]
    expect: {total: 0, hit: false, critical: 0, hits: 0, target.hits: 70}

  - name: a total of 1 hits
    covers: [7]
    action: attack
    inputs: *athan_attacks
    rolls: [18]
    expect: {total: 1, hit: true, critical: 1, hits: 5}

  - name: 95 is not rolled again
    covers: [7]
    action: attack
    inputs: *athan_attacks
    rolls: [95]
    expect: {total: 78}

  - name: 96 is rolled again as often as it comes up, and only a first roll can fumble or lift the cap
    covers: [7, 8, 9]
    action: attack
    inputs: *athan_attacks
    rolls: [96, 100, 96, 1]
    expect: {total: 276, fumble: false, critical: 100}

  - name: an open-ended total may be called whole, and then counts as a first roll of 96
    covers: [7, 9]
    action: attack
    inputs: *athan_attacks
    rolls: ["=135"]
    expect: {total: 118, critical: 100}          # 135 + 43 - 60, and the cap is not lifted

  - name: a first roll of 99 lifts the cap, here to the published 104
    covers: [9, 12]
    action: attack
    inputs: *athan_attacks
    rolls: [99, 22]
    expect: {critical: 104, hits: 31, target.stun: 5, target.bleeding: 2, target.penalty: -30}

  - name: the lifted cap is 120, even for a tiny attack
    covers: [9]
    action: attack
    inputs: {attacker: giant_rat, target: kobold}
    rolls: [100, 95]
    expect: {total: 165, critical: 120}

  - name: size counts only after the hit, so a tiny attack can look up -19
    covers: [9]
    action: attack
    inputs: {attacker: giant_rat, target: kobold}
    rolls: [31]
    expect: {total: 1, hit: true, critical: -19, hits: 1}

  - name: a huge attack's +20 does not turn a miss into a hit
    covers: [9]
    action: attack
    inputs: {attacker: ogre, target: kobold, modifier: -30}
    rolls: [15]
    expect: {total: 0, hit: false}

  - name: a large attack adds 10 and is then capped at 110
    covers: [9]
    action: attack
    inputs: {attacker: knight, target: kobold}
    rolls: [95]
    expect: {total: 101, critical: 110}

  - name: a long blade fumbles on 03, whatever the total
    covers: [8]
    action: attack
    inputs: {<<: *athan_attacks, modifier: 100}
    rolls: [3, 70]
    expect: {total: 86, hit: false, fumble: true, hits: 0, target.hits: 70, attacker.hits: 82, attacker.stun: 1}

  - name: a club does not fumble on 03
    covers: [8]
    action: attack
    inputs: {<<: *athan_attacks, weapon: club, modifier: 100}
    rolls: [3]
    expect: {hit: true, critical: 76}

  - name: a pole arm fumbles on 04
    covers: [8]
    action: attack
    inputs: {attacker: guard, target: kobold}
    rolls: [4, 1]
    expect: {fumble: true, attacker.hits: 75}

  - name: a mace stuns
    covers: [10]
    action: attack
    inputs: {<<: *athan_attacks, attacker.weapon: mace}
    rolls: [80]
    expect: {critical: 63, hits: 19, target.stun: 2, target.bleeding: 0}

  - name: a spear draws blood
    covers: [10]
    action: attack
    inputs: {<<: *athan_attacks, attacker.weapon: spear}
    rolls: [80]
    expect: {critical: 63, hits: 14, target.stun: 1, target.bleeding: 3}

  - name: parrying moves points one for one
    covers: [11]
    action: parry
    inputs: {who: athan, points: 20}
    expect: {ob: 23, db: 75}

  - name: parrying with everything gives 10 more
    covers: [11]
    action: parry
    inputs: {who: athan}
    expect: {ob: 0, db: 108}

  - name: nobody parries with more than the OB that wounds have left
    covers: [11, 14]
    action: parry
    inputs: {who: athan, who.penalty: -10, points: 34}
    expect: {refused: true}

  - name: stun alone leaves DB as it was
    covers: [13]
    action: attack
    inputs: {<<: *athan_attacks, target.stun: 3}
    rolls: [21]
    expect: {total: 4}

  - name: the stunned cannot attack
    covers: [13]
    action: attack
    inputs: {<<: *athan_attacks, attacker.stun: 1}
    expect: {refused: true}

  - name: armor and shield add to DB, and take nothing off the wound
    covers: [6, 19]
    action: attack
    inputs: {<<: *athan_attacks, target.armor: plate, target.shield: wall, modifier: 60}
    rolls: [80]
    expect: {total: 63, hits: 18}          # 80 + 43 + 60 - (20 + 60 + 40)

  - name: soft leather adds 20 to DB, and each other armor and shield what the rule gives it
    covers: [19]
    action: attack
    inputs: {<<: *athan_attacks, target.armor: soft_leather, target.shield: none}
    rolls: [80]
    expect:
      total: 83                            # 80 + 43 - (20 + 20)
      "[armor.db for armor in armors]": [0, 20, 30, 40, 50, 60]
      "[shield.db for shield in shields]": [0, 15, 20, 25, 30, 40]

  - name: chain hampers the untrained by 60, in maneuvers and with a weapon
    covers: [20]
    action: maneuver
    inputs: {who: athan, who.armor: chain, who.armor_skill: -25, bonus: 40}
    rolls: [50]
    expect: {total: 30, who.ob: -17}

  - name: the Armor skill offsets the penalty
    covers: [20]
    action: maneuver
    inputs: {who: athan, who.armor: chain, stat: quickness}
    rolls: [50]
    expect: {total: 20}

  - name: no skill gets plate below -20
    covers: [20]
    action: maneuver
    inputs: {who: knight, who.armor_skill: 150}
    rolls: [97, 3]
    expect: {total: 80}

  - name: other skills suffer from wounds but not from armor
    covers: [14, 20]
    action: maneuver
    inputs: {who: knight, who.penalty: -15, stat: other}
    rolls: [50]
    expect: {total: 35}

  - name: plate adds 10 to a spell's cost, and a bolt uses its own OB and table
    covers: [10, 21]
    action: cast
    inputs: {caster: mage, caster.armor: plate, target: kobold, spell: fire_bolt}
    rolls: [70]
    expect: {cost: 16, caster.power_points: 20, target.hits: 46}

  - name: armor can put a spell out of reach
    covers: [21]
    action: cast
    inputs: {caster: cleric, caster.power_points: 13, target: athan}
    expect: {refused: true}

  - name: a weapon under a name of its own strikes as the one that it is like
    covers: [10]
    action: attack
    inputs: {attacker: athan, attacker.weapon: {like: longsword, name: falchion}, target: kobold}
    rolls: [80]
    expect: {weapon.name: falchion, critical: 63, hits: 18}              # 80 + 43 - 60

  - name: a sling fumbles on 03, and takes a round to reload
    covers: [1, 8]
    action: attack
    inputs: {attacker: athan, attacker.weapon: sling, target: kobold}
    rolls: [3, 5]
    expect: {fumble: true, attacker.reload_left: 1}

  - name: a ruling adds to the total, and leaves the die as it fell
    covers: [4, 8]
    action: attack
    inputs: *athan_attacks
    plus: [20]
    rolls: [3, 5]
    expect: {total: 6, fumble: true}       # 3 + 43 + 20 - 60

  - name: a ruling counts for a bolt too
    covers: [4, 10]
    action: cast
    inputs: {caster: mage, target: kobold, spell: fire_bolt}
    plus: [-10]
    rolls: [70]
    expect: {target.hits: 49}              # 70 + 55 - 10 - 60 is 55, on the heat table
