# yaml-language-server: $schema=../../schemas/part.schema.json
# Kaylia is level 1, with Physique 10, Agility 13, Intellect 11, 10 Vitality and a pistol.
# The assassin has 3 HD, and so 12 Vitality and 1d6 damage.
examples:
  # Tests
  - name: a roll equal to the attribute succeeds
    covers: [1]
    action: attribute_test
    inputs: {who: kaylia, attribute: intellect}
    rolls: [11]
    expect: {success: true}

  - name: a roll over the attribute fails
    covers: [1]
    action: attribute_test
    inputs: {who: kaylia, attribute: intellect}
    rolls: [12]
    expect: {success: false}

  - name: a roll equal to the Difficulty fails
    covers: [1]
    action: attribute_test
    inputs: {who: kaylia, attribute: intellect, difficulty: 2}
    rolls: [2]
    expect: {success: false}

  - name: HD above the level are the Difficulty of an attack
    covers: [2]
    play:
      - {do: attack, inputs: &shot {attacker: kaylia, target: assassin}, rolls: [2], expect: {result: miss}}
      - {do: attack, inputs: *shot, rolls: [3, 4], expect: {result: hit, assassin.vitality: 8}}
    sides: &duel {party: [kaylia], assassins: [assassin]}

  - name: a higher level takes that Difficulty away
    covers: [2]
    action: attack
    inputs: {attacker: kaylia, target: assassin, attacker.level: 7}
    rolls: [1, 4]
    expect: {result: hit}

  - name: an opponent adds the same difference, and must beat Agility
    covers: [2, 14]
    sides: *duel
    play:
      - {do: attack, inputs: &stab {attacker: assassin, target: kaylia}, rolls: [11], expect: {result: miss}}
      - {do: attack, inputs: *stab, rolls: [12, 5], expect: {result: hit, kaylia.vitality: 5}}

  - name: a weaker opponent takes nothing off its roll
    covers: [2, 14, 17]
    action: attack
    inputs: {attacker: scavenger, target: sun_knight}
    rolls: [14, 4]
    expect: {result: hit, damage: 4}

  # Positive and Negative Dice
  - name: a Positive Die keeps the success, whether it is the lower face or the higher
    covers: [3]
    sides: *duel
    play:
      - do: attribute_test
        inputs: &lucky {who: kaylia, attribute: agility, difficulty: 2, positive: true}
        rolls: [17, 6]
        expect: {success: true, die: 6}
      - {do: attribute_test, inputs: *lucky, rolls: [2, 6], expect: {success: true, die: 6}}
      - {do: attribute_test, inputs: *lucky, rolls: [9, 6], expect: {success: true, die: 9}}

  - name: a Negative Die keeps the failure, or the lower success
    covers: [3]
    sides: *duel
    play:
      - do: attribute_test
        inputs: &unlucky {who: kaylia, attribute: agility, negative: true}
        rolls: [6, 17]
        expect: {success: false}
      - {do: attribute_test, inputs: *unlucky, rolls: [9, 6], expect: {success: true, die: 6}}

  - name: a fumble is worse than a miss
    covers: [3, 16]
    sides: *duel
    play:
      - {do: attack, inputs: {<<: *shot, positive: true}, rolls: [20, 15], expect: {result: miss}}
      - {do: attack, inputs: {<<: *shot, negative: true}, rolls: [15, 20, 1], expect: {result: fumble}}

  - name: an opponent's better outcome is its higher face
    covers: [3]
    action: attack
    inputs: {attacker: assassin, target: kaylia, positive: true}
    rolls: [5, 18, 2]
    expect: {result: hit, damage: 2}

  - name: one of each cancels, and one d20 is rolled
    covers: [3]
    action: attribute_test
    inputs: {who: kaylia, attribute: agility, positive: true, negative: true}
    rolls: [14]
    expect: {success: false}

  - name: a Negative Die suffered twice is still one die, which one Positive Die cancels
    covers: [3]
    action: attribute_test
    inputs: {who: kaylia, who.conditions: [hindered, hindered], attribute: agility, positive: true}
    rolls: [13]
    expect: {success: true}

  # Blows
  - name: melee tests Physique and a shot tests Agility
    covers: [13, 17]
    sides: *duel
    play:
      - {do: attack, inputs: {<<: *shot, weapon: two_handed_axe}, rolls: [11], expect: {result: miss}}
      - {do: attack, inputs: {<<: *shot, weapon: two_handed_axe}, rolls: [9, 2], expect: {damage: 3}}
      - {do: attack, inputs: {<<: *shot, weapon: rifle}, rolls: [11, 6], expect: {damage: 7}}

  - name: an unarmed attack tests either, by default the better
    covers: [13, 17]
    sides: *duel
    play:
      - {do: attack, inputs: &punch {<<: *shot, weapon: unarmed}, rolls: [12, 3], expect: {damage: 3}}
      - {do: attack, inputs: *punch, choices: {attribute: [physique]}, rolls: [12], expect: {result: miss}}

  - name: a critical for full damage plus a roll
    covers: [15]
    action: attack
    inputs: {attacker: kaylia, target: assassin, weapon: rifle}
    rolls: [13, 2]
    expect: {result: critical, damage: 10, target.vitality: 2}

  - name: the attribute is no critical when it does not beat the Difficulty
    covers: [15]
    action: attack
    inputs: {attacker: kaylia, target: assassin, target.hd: 14}
    rolls: [13]
    expect: {result: miss}

  - name: an opponent's critical is a natural 20, not a total of 20
    covers: [15]
    sides: *duel
    play:
      - {do: attack, inputs: *stab, rolls: [18, 1], expect: {result: hit, damage: 1}}
      - {do: attack, inputs: *stab, rolls: [20, 1], expect: {result: critical, damage: 7}}

  - name: a critical for a Positive Die, against that target alone
    covers: [15]
    sides: {party: [kaylia], foes: [assassin, enforcer]}
    play:
      - {do: attack, inputs: *shot, choices: {critical: [positive_die]}, rolls: [13, 2, 4], expect: {damage: 2}}
      - {do: attack, inputs: *shot, rolls: [18, 7, 1], expect: {result: hit}}
      - {do: attack, inputs: {attacker: kaylia, target: enforcer}, rolls: [18], expect: {result: miss}}

  - name: a critical for a Negative Die on the target, which wears off
    covers: [15]
    sides: *duel
    play:
      - {start: true, rolls: [4]}
      - {do: attack, inputs: *shot, choices: {critical: [negative_die]}, rolls: [13, 2, 1], expect: {damage: 2}}
      - {next: true}
      - {do: attack, inputs: *stab, rolls: [19, 5], expect: {result: miss}}
      - {next: true, expect: {this_round: 2, "'hindered' in assassin.conditions": true}}
      - {next: true}
      - {next: true, expect: {this_round: 3, "'hindered' in assassin.conditions": false}}

  - name: a fumble for a Negative Die
    covers: [16]
    sides: *duel
    play:
      - {do: attack, inputs: *shot, rolls: [20, 3], expect: {result: fumble, damage: 0}}
      - {do: attack, inputs: *shot, rolls: [13, 14], expect: {result: miss}}

  - name: a fumble for a foe's Positive Die, good for one roll
    covers: [16]
    sides: *duel
    play:
      - {do: attack, inputs: *shot, choices: {fumble: [positive_die]}, rolls: [20]}
      - {do: attack, inputs: *stab, rolls: [3, 15, 2], expect: {result: hit}}
      - {do: attack, inputs: *stab, rolls: [3], expect: {result: miss}}

  - name: that Positive Die goes to a foe who is still fighting, whoever the target was
    covers: [16]
    sides: {party: [kaylia, scout], foes: [{like: assassin, vitality: 0}, enforcer]}
    play:
      - {start: true, rolls: [5, 6]}
      - do: attack
        inputs: *shot
        choices: {fumble: [positive_die]}
        rolls: [20]
        expect: {"'opening' in assassin.conditions": false, "'opening' in enforcer.conditions": true}
      - do: attack
        inputs: {attacker: kaylia, target: scout}
        choices: {fumble: [positive_die]}
        rolls: [20]
        expect: {"'opening' in scout.conditions": false}

  - name: a fumble that hurts an ally
    covers: [16]
    sides: {party: [kaylia, scout], assassins: [assassin]}
    play:
      - do: attack
        inputs: *shot
        choices: {fumble: [stray_blow], victim: [scout]}
        rolls: [20, 5]
        expect: {scout.vitality: 8, kaylia.vitality: 10, assassin.vitality: 12}

  - name: an opponent fumbles on a natural 1, whatever it adds, and may hurt itself
    covers: [16, 17]
    action: attack
    inputs: {attacker: assassin, target: kaylia, attacker.hd: 15}
    choices: {fumble: [stray_blow]}
    rolls: [1, 3, 4]
    expect: {result: fumble, attacker.vitality: 53, target.vitality: 10}

  - name: only an unarmed blow can be non-lethal
    covers: [17]
    action: attack
    inputs: {attacker: kaylia, target: assassin, lethal: false}
    refused: true

  - name: a character with no weapon is unarmed
    covers: [15, 17]
    action: attack
    inputs: {attacker: monk, target: assassin, attacker.weapon: null}
    rolls: [14, 2]
    expect: {result: critical, damage: 5, target.nonlethal_damage: 5}

  # Modifiers
  - name: a bonus raises the attribute that a character rolls under, and the critical with it
    sides: *duel
    play:
      - {do: attack, inputs: *shot, plus: [2], rolls: [16], expect: {result: miss}}
      - {do: attack, inputs: *shot, plus: [2], rolls: [3, 1], expect: {result: hit, damage: 1}}
      - {do: attack, inputs: *shot, plus: [2], rolls: [13, 1], expect: {result: hit}}
      - {do: attack, inputs: *shot, plus: [2], rolls: [15, 1], expect: {result: critical}}

  - name: a penalty lowers it
    sides: *duel
    play:
      - {do: attack, inputs: *shot, plus: [-2], rolls: [12], expect: {result: miss}}
      - {do: attack, inputs: *shot, plus: [-2], rolls: [11, 1], expect: {result: critical}}

  - name: past 19, a bonus comes off the Difficulty, and a natural 20 still fumbles
    sides: *duel
    play:
      - {do: attack, inputs: *shot, plus: [7], rolls: [1], expect: {result: miss}}
      - {do: attack, inputs: *shot, plus: [7], rolls: [2, 1], expect: {result: hit}}
      - {do: attack, inputs: *shot, plus: [7], rolls: [19, 1], expect: {result: critical}}
      - {do: attack, inputs: *shot, plus: [7], rolls: [20, 1], expect: {result: fumble}}

  - name: a Positive Die keeps a face that only the bonus makes a success
    action: attack
    inputs: {<<: *shot, positive: true}
    plus: [2]
    rolls: [1, 14, 3]
    expect: {result: hit}

  - name: a bonus adds to an opponent's roll, and leaves its natural 1 and 20 alone
    sides: *duel
    play:
      - {do: attack, inputs: *stab, plus: [2], rolls: [9], expect: {result: miss}}
      - {do: attack, inputs: *stab, plus: [2], rolls: [10, 1], expect: {result: hit}}
      - {do: attack, inputs: *stab, plus: [-10], rolls: [20, 1], expect: {result: critical}}
      - {do: attack, inputs: *stab, plus: [20], rolls: [1, 1], expect: {result: fumble}}

  # At 0 Vitality
  - name: lethal damage alone puts one down
    covers: [18]
    action: attack
    inputs: {attacker: kaylia, target: assassin, target.vitality: 3}
    rolls: [8, 5]
    expect: {target.vitality: 0, "'down' in target.conditions": true}

  - name: with some damage non-lethal, one is unconscious and wakes in an hour
    covers: [17, 18]
    sides: *duel
    play:
      - {do: attack, inputs: {<<: *punch, lethal: false}, rolls: [8, 3]}
      - do: hurt
        inputs: {who: assassin, damage: 11}
        expect: {assassin.vitality: 0, assassin.lethal_damage: 11, "'unconscious' in assassin.conditions": true}
      - {do: wake, inputs: {who: assassin}, expect: {assassin.vitality: 1, is_out(assassin): false}}

  - name: lethal damage past 0 still counts
    covers: [18]
    action: hurt
    inputs: {who: assassin, who.vitality: 9, who.nonlethal_damage: 3, damage: 12}
    expect: {"'down' in who.conditions": true, "'unconscious' in who.conditions": false}

  - name: non-lethal damage that has healed no longer counts
    covers: [18]
    action: hurt
    inputs: {who: assassin, who.vitality: 12, who.nonlethal_damage: 3, damage: 12}
    expect: {who.lethal_damage: 12, "'down' in who.conditions": true}

  # Rest
  - name: a day of rest gives back level + 1
    covers: [18]
    action: rest
    inputs: {who: monk, who.vitality: 5}
    expect: {who.vitality: 9}

  - name: a week of rest stops at full Vitality
    covers: [18]
    action: rest
    inputs: {who: kaylia, who.vitality: 3, who.nonlethal_damage: 2, days: 7}
    expect: {who.vitality: 10, who.nonlethal_damage: 0}

  - name: rest heals someone who is down
    covers: [18]
    action: rest
    inputs: {who: kaylia, who.vitality: 0, days: 3}
    expect: {who.vitality: 6, "'down' in who.conditions": false, is_out(who): false}

  - name: rest heals the unconscious, lethal damage first
    covers: [18]
    sides: {party: [{like: kaylia, vitality: 0, nonlethal_damage: 7}], assassins: [assassin]}
    play:
      - {do: rest, inputs: {who: kaylia}, expect: {kaylia.lethal_damage: 1, kaylia.nonlethal_damage: 7}}
      - {do: rest, inputs: {who: kaylia}, expect: {kaylia.lethal_damage: 0, kaylia.nonlethal_damage: 6}}

  - name: the unhurt may rest, and gain nothing
    covers: [18]
    action: rest
    inputs: {who: kaylia, days: 7}
    expect: {who.vitality: 10}

  - name: rest does nothing for the dead
    covers: [18]
    action: rest
    inputs: {who: kaylia, who.vitality: 0, who.conditions: [dead], days: 7}
    expect: {who.vitality: 0}

  - name: the dead are out of the fight, whatever their Vitality
    covers: [18]
    action: attack
    inputs: {attacker: kaylia, target: assassin, attacker.conditions: [dead]}
    refused: true

  - name: the dead do not wake
    covers: [18]
    action: wake
    inputs: {who: kaylia, who.vitality: 0, who.nonlethal_damage: 3, who.conditions: [dead]}
    refused: true

  # Weapons that the table lacks
  - name: a weapon under a name of its own works as the one that it is like
    covers: [13, 17]
    action: attack
    inputs: {attacker: {like: kaylia, weapon: {like: pistol, name: blaster}}, target: assassin}
    rolls: [12, 6]
    expect: {result: hit, damage: 6, attacker.weapon.name: blaster}

  - name: a renamed unarmed blow may still be non-lethal
    covers: [17]
    action: attack
    inputs: {attacker: {like: monk, weapon: {like: unarmed, name: tail}}, target: assassin}
    rolls: [9, 3]
    expect: {target.nonlethal_damage: 3}
