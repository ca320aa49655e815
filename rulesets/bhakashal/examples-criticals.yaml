# yaml-language-server: $schema=../../schemas/part.schema.json
# Unless it says otherwise, Roluk's 15 against the brute is a critical, and damage dice of 1 and 1 deal 6.
examples:
  - name: with no critical of its own, a weapon doubles its base dice
    covers: [19]
    action: attack
    inputs: {attacker: wayar, target: jaguar}
    rolls: [12, 2, 3]
    expect: {total: 25, damage: 12}

  - name: a mercenary saves against a combat effect, and takes normal damage
    covers: [19, 21]
    action: attack
    inputs: {attacker: roluk, target: wayar}
    rolls: [15, 1, 1, 12]
    choices: {critical: [extra_damage]}
    expect: {damage: 6}

  - name: a Stab adds 1d4, with no save
    covers: [20, 21]
    action: attack
    inputs: {attacker: roluk, target: wayar, weapon: dagger}
    rolls: [15, 2, 3]
    choices: {critical: [stab]}
    expect: {damage: 7}

  - name: Dual Wield fills an empty off hand
    covers: [12, 20]
    action: attack
    inputs: {attacker: {like: roluk, off_hand: null}, target: jaguar, weapon: dagger}
    rolls: [15, 1]
    choices: {critical: [dual_wield]}
    expect: {damage: 3, attacker.off_hand.key: dagger}

  - name: a bolt remains, and hurts in later rounds until it is pulled out
    covers: [20]
    tactics: {everyone: {critical: [cleave, remain]}}
    sides: {hero: [roluk], house: [&brute {like: guard, name: brute, max_hp: 60, belongings: [purse, potion]}]}
    play:
      - {start: true, inputs: {unaware: []}, rolls: [1, 6]}
      - do: attack
        inputs: {attacker: roluk, target: brute, weapon: crossbow}
        rolls: [15, 1]
        expect: {brute.hp: 57}
      - {auto: round, choices: {deed: [wait, wait]}, rolls: [1, 6], expect: {brute.hp: 57, len(roluk.weapons): 5}}
      - {auto: round, choices: {deed: [wait, wait]}, rolls: [1, 6], expect: {brute.hp: 55}}
      - {auto: round, choices: {deed: [wait, pull_out]}, rolls: [1, 6], expect: {brute.hp: 55, brute.conditions: []}}

  - name: a dagger that is pulled out goes back in its place, and so does one that is left in when the fight ends
    covers: [20]
    sides: {hero: [{like: cutpurse, weapons: [dagger, club], off_hand: null}], house: [*brute]}
    play:
      - {start: true, inputs: {unaware: []}, rolls: [1, 6]}
      - &stick {do: attack, inputs: {attacker: cutpurse, target: brute}, rolls: [19, 1],
                expect: {cutpurse.weapons: [club]}}
      - {do: pull_out, inputs: {who: brute}, expect: {cutpurse.weapons: [dagger, club]}}
      - *stick
      - {do: wound, inputs: {who: brute, damage: 60}}
      - {next: true, expect: {cutpurse.weapons: [dagger, club]}}

  - name: it does not take the place of a weapon that was drawn since
    covers: [20]
    sides: {hero: [{like: cutpurse, weapons: [dagger, club, spear], off_hand: null}], house: [*brute]}
    play:
      - {do: attack, inputs: {attacker: cutpurse, target: brute}, rolls: [19, 1]}
      - {do: draw, inputs: {who: cutpurse, weapon: spear}}
      - {do: pull_out, inputs: {who: brute}, expect: {cutpurse.weapons: [spear, dagger, club]}}

  - name: the off hand's dagger strikes, remains and comes back, whatever has become of its twin
    covers: [12, 20]
    sides: {hero: [{like: cutpurse, weapons: [dagger, club, dagger], conditions: [disarmed]}], house: [*brute]}
    play:
      - do: attack
        inputs: {attacker: cutpurse, target: brute, off_hand: true}
        rolls: [19, 1]
        expect: {cutpurse.weapons: [dagger, club], cutpurse.off_hand: null, cutpurse.conditions: [disarmed]}
      - do: pull_out
        inputs: {who: brute}
        expect: {cutpurse.weapons: [dagger, club, dagger], cutpurse.off_hand.key: dagger}

  - name: a jammed weapon costs this round's action, if it is still to come
    covers: [19, 22]
    sides: &duel {hero: [{like: roluk, off_hand: null}], house: [*brute]}
    play:
      - &roluk_first {start: true, inputs: {unaware: []}, rolls: [1, 6]}
      - {auto: turn, rolls: [15, 1, 1], choices: {critical: [jam_weapon]}, expect: {brute.conditions: [jammed]}}
      - {do: attack, inputs: &answer {attacker: brute, target: roluk}, refused: true}
      - {do: attack, inputs: &blow {attacker: roluk, target: brute}, rolls: [3, 1, 1], expect: {total: 20}}
      - {auto: turn, rolls: [1, 6], expect: {brute.conditions: [], roluk.hp: 20}}

  - name: a hurt limb mends in 2-4 rounds
    covers: [19]
    sides: *duel
    play:
      - *roluk_first
      - auto: round
        rolls: [15, 1, 1, 1,  1, 6]
        choices: {critical: [damage_limb], limb: [leg], deed: [attack, wait]}
        expect: {brute.move: 6}
      - {auto: round, choices: {deed: [wait, wait]}, rolls: [1, 6], expect: {brute.move: 6}}
      - {auto: round, choices: {deed: [wait, wait]}, rolls: [1, 6], expect: {brute.move: 9}}

  - name: the same limb twice is broken for a month
    covers: [19]
    sides: *duel
    play:
      - {do: attack, inputs: *blow, rolls: [15, 1, 1, 3], choices: &leg {critical: [damage_limb], limb: [leg]}}
      - {do: attack, inputs: *blow, rolls: [15, 1, 1, 3], choices: &arm {critical: [damage_limb], limb: [arm]}}
      - {do: attack, inputs: *answer, rolls: [10], expect: {total: 14}}
      - {do: attack, inputs: *blow, rolls: [15, 1, 1], choices: *leg, expect: {brute.move: 0}}
      - {do: attack, inputs: *blow, rolls: [15, 1, 1], choices: *arm, expect: {is_out(brute): true}}
      - {do: rest, inputs: {who: brute, days: 29}, expect: {is_out(brute): true}}
      - {do: rest, inputs: {who: brute}, expect: {is_out(brute): false}}

  - name: an arm that is hurt in round 1 and again in round 4 is broken, though it had mended
    covers: [19]
    sides: *duel
    play:
      - *roluk_first
      - {do: attack, inputs: *blow, rolls: [15, 1, 1, 1], choices: *arm}
      - &idle {auto: round, choices: {deed: [wait, wait]}, rolls: [1, 6]}
      - *idle
      - {<<: *idle, expect: {this_round: 4, brute.conditions: []}}
      - {do: attack, inputs: *blow, rolls: [15, 1, 1], choices: *arm, expect: {brute.conditions: [broken_arm]}}
      - {next: true, expect: {brute.hurt_limbs: []}}

  - name: so is one that is hurt twice in a tie
    covers: [3, 19]
    sides: *duel
    play:
      - &tie {start: true, inputs: {unaware: []}, rolls: [1, 2]}
      - {do: attack, inputs: *blow, rolls: [15, 1, 1, 1], choices: *arm}
      - {do: attack, inputs: *blow, rolls: [15, 1, 1], choices: *arm}
      - {next: true}
      - {auto: turn, rolls: [14, 3], expect: {roluk.hp: 17, is_out(brute): true}}

  - name: a broken arm stops its owner's blows, and not those against it
    covers: [19]
    sides: {hero: [{like: roluk, conditions: [broken_arm]}], house: [jaguar]}
    play:
      - {do: full_attack, inputs: {attacker: jaguar, target: roluk}, rolls: [2,  13, 3,  13, 5], expect: {roluk.hp: 12}}
      - {do: full_attack, inputs: {attacker: roluk, target: jaguar}, refused: true}

  - name: nobody leaps on a broken leg
    covers: [9, 19]
    action: attack
    inputs: {attacker: {like: jaguar, conditions: [broken_leg]}, target: roluk, leaping: true}
    refused: true

  - name: one who is disarmed after acting loses the next round's action
    covers: [19, 22]
    sides: *duel
    play:
      - {start: true, inputs: {unaware: []}, rolls: [6, 1]}
      - auto: round
        rolls: [2,  15, 1, 1,  6, 1]
        choices: {critical: [disarm]}
        expect: {brute.conditions: [disarmed]}
      - {auto: turn, expect: {brute.conditions: []}}

  - name: claws can't be dropped or taken
    covers: [19]
    sides: {hero: [roluk], house: [jaguar]}
    play:
      - {do: attack, inputs: &cat {attacker: roluk, target: jaguar}, rolls: [15, 1], choices: {critical: [disarm]}}
      - {do: attack, inputs: *cat, rolls: [15, 1], choices: {critical: [snatch_weapon]}}
    expect: {jaguar.conditions: [jack], len(jaguar.weapons): 3}

  - name: a mercenary attacks with a snatched weapon, without its owner's bonuses
    covers: [19]
    action: attack
    inputs: {attacker: roluk, target: {like: wayar, conditions: [jammed, disarmed]}}
    rolls: [15, 1, 1, 2,  9, 2, 2]                  # the free attack is 9 + 2 levels + 1 no armor + 8 = 20
    choices: {critical: [snatch_weapon]}
    expect: {damage: 10, target.weapons: [unarmed], target.conditions: [], len(attacker.weapons): 6}

  - name: a weapon that is snatched back goes back in its place
    covers: [19]
    sides: *duel
    play:
      - {do: attack, inputs: *answer, rolls: [19, 1, 2], choices: &snatch {critical: [snatch_weapon]}}
      - {do: draw, inputs: {who: brute, weapon: broadsword}}
      - {do: attack, inputs: *blow, rolls: [19, 1,  2, 1, 1], choices: *snatch}
    expect: {roluk.main_weapon.key: broadsword, roluk.snatched: [], brute.weapons: [club, javelin]}

  - name: one whose weapon is snatched in a tie still strikes with it
    covers: [3, 19]
    sides: {hero: [{like: roluk, off_hand: null}], house: [{<<: *brute, weapons: [club]}]}
    play:
      - *tie
      - {auto: turn, rolls: [15, 1, 1,  2], choices: *snatch}
      - {auto: turn, rolls: [14, 6,  1, 6], expect: {roluk.hp: 14, brute.weapons: [unarmed], len(roluk.weapons): 6}}

  - name: a bolt is offered no snatching and no punch
    covers: [19]
    action: attack
    inputs: {attacker: roluk, target: *brute, weapon: crossbow, distance: 170}
    rolls: [19, 1]
    choices: {critical: [knock_down]}
    expect:
      target.conditions: [knocked_down]
      "[row.key for row in combat_effects if row.by_hand]": [snatch_weapon, snatch_object, unarmed_attack]

  - name: a snatched object changes hands
    covers: [19]
    action: attack
    inputs: {attacker: roluk, target: *brute}
    rolls: [15, 1, 1]
    choices: {critical: [snatch_object], object: [potion]}
    expect: {attacker.belongings: [potion], target.belongings: [purse]}

  - name: with nothing listed and nobody near, the referee decides
    covers: [19]
    sides: {hero: [roluk], house: [{like: guard, name: brute, max_hp: 60}]}
    play:
      - {do: attack, inputs: *blow, rolls: [15, 1, 1], choices: {critical: [snatch_object]}}
      - {do: attack, inputs: *blow, rolls: [15, 1, 1], choices: {critical: [set_up_opponent]}}
    expect: {brute.hp: 48}

  - name: knocked down until an action is spent standing
    covers: [19, 22]
    sides: *duel
    play:
      - *roluk_first
      - {auto: turn, rolls: [15, 1, 1], choices: {critical: [knock_down]}, expect: {brute.ac: 10, brute.to_hit: -2}}
      - {auto: turn, rolls: [1, 6], expect: {brute.ac: 8, brute.to_hit: 0}}

  - name: a dodge adds 1d4, and slows one initiative
    covers: [19]
    sides: *duel
    play:
      - *roluk_first
      - auto: round
        rolls: [15, 1, 1, 3,  2,  1, 6]
        choices: {critical: [dodge]}
        expect: {brute.hp: 51, brute.segment: 10, brute.conditions: []}

  - name: a foe who is knocked back has no parting attack
    covers: [19]
    sides: *duel
    play:
      - {do: attack, inputs: *blow, rolls: [15, 1, 1], choices: {critical: [knock_back]}}
      - {do: break_off, inputs: {who: roluk}, expect: {roluk.hp: 20, is_out(roluk): true}}

  - name: any other foe has one
    sides: *duel
    play:
      - *roluk_first
      - {auto: turn, choices: {deed: [break_off]}, rolls: [14, 3], expect: {roluk.hp: 17, is_out(roluk): true}}

  - name: a blow to the back lasts two more rounds
    covers: [19]
    sides: *duel
    play:
      - *roluk_first
      - {auto: round, rolls: [15, 1, 1,  2,  1, 6], choices: {critical: [blow_to_back]}, expect: {brute.ac: 12}}
      - {auto: round, choices: {deed: [wait, wait]}, rolls: [1, 6], expect: {brute.ac: 12}}
      - {auto: round, choices: {deed: [wait, wait]}, rolls: [1, 6], expect: {brute.ac: 8}}

  - name: blinded for two attacks
    covers: [19]
    sides: *duel
    play:
      - {do: attack, inputs: *blow, rolls: [15, 1, 1], choices: {critical: [blind]}}
      - {do: attack, inputs: *answer, rolls: [8], expect: {total: 10}}
      - {do: attack, inputs: *answer, rolls: [8], expect: {total: 10}}
      - {do: attack, inputs: *answer, rolls: [8], expect: {total: 14}}

  - name: winded for two attacks
    covers: [19]
    sides: *duel
    play:
      - {do: attack, inputs: *blow, rolls: [15, 1, 1], choices: {critical: [wind]}}
      - {do: attack, inputs: *answer, rolls: [14, 4], expect: {damage: 2}}
      - {do: attack, inputs: *answer, rolls: [14, 4], expect: {damage: 2}}
      - {do: attack, inputs: *answer, rolls: [14, 4], expect: {damage: 4}}

  - name: a cut to the head costs a jaguar both claws and its bite
    covers: [19, 22]
    sides: {hero: [{like: roluk, off_hand: null}], house: [jaguar]}
    play:
      - *roluk_first
      - {auto: turn, rolls: [15, 1], choices: {critical: [cut_to_head]}}
      - {do: attack, inputs: {attacker: jaguar, target: roluk}, refused: true}
      - {auto: turn, rolls: [1, 6], expect: {roluk.hp: 20, jaguar.conditions: []}}

  - name: and it costs the off hand too
    covers: [12, 22]
    action: full_attack
    inputs: {attacker: {like: roluk, conditions: [stunned]}, target: jaguar}
    expect: {target.hp: 23, attacker.conditions: []}

  - name: one with two attacks who has not acted loses both
    covers: [4, 22]
    sides: &two {hero: [{like: roluk, off_hand: null}], house: [{<<: *brute, attacks: 2}]}
    play:
      - *roluk_first
      - {auto: turn, rolls: [15, 1, 1], choices: &cut {critical: [cut_to_head]}}
      - {auto: turn, expect: {brute.conditions: [stunned]}}
      - {auto: turn, rolls: [1, 6], expect: {this_round: 2, brute.conditions: []}}

  - name: one who has acted pays with the attack that is still to come
    covers: [4, 22]
    sides: *two
    play:
      - {start: true, inputs: {unaware: []}, rolls: [6, 1]}
      - auto: round
        rolls: [2,  15, 1, 1,  6, 1]
        choices: *cut
        expect: {this_round: 2, brute.conditions: []}

  - name: one who is cut after attacking, in its own turn, loses the next round's action
    covers: [22]
    sides: *duel
    play:
      - {start: true, inputs: {unaware: []}, rolls: [6, 1]}
      - {do: attack, inputs: *answer, rolls: [2]}
      - {do: attack, inputs: *blow, rolls: [15, 1, 1], choices: *cut}
      - {next: true}
      - {next: true, rolls: [6, 1]}
      - {do: attack, inputs: *answer, refused: true}
      - {next: true, expect: {brute.conditions: []}}

  - name: a jaguar that is cut in a tie strikes all the same, and loses the next round's action
    covers: [3, 22]
    sides: {hero: [{like: roluk, off_hand: null}], house: [jaguar]}
    play:
      - {start: true, inputs: {unaware: []}, rolls: [1, 3]}
      - {auto: round, rolls: [15, 1,  2, 2, 2,  6, 1], choices: *cut, expect: {jaguar.conditions: [stunned]}}
      - {auto: turn, expect: {jaguar.conditions: []}}

  - name: the action that is lost can't go on standing up, or on a charge
    covers: [7, 22]
    sides:
      hero: [{like: roluk, conditions: [knocked_down, stunned]}]
      house: [{like: lancer, conditions: [stunned]}]
    play:
      - {start: true, inputs: {unaware: []}, rolls: [1, 6], expect: {lancer.conditions: [stunned]}}
      - {do: stand_up, inputs: {who: roluk}, refused: true}

  - name: a foe who is surprised has no parting attack
    covers: [1]
    sides: *duel
    play:
      - {start: true, inputs: {surprised: [house]}}
      - {do: break_off, inputs: {who: roluk}, expect: {roluk.hp: 20}}

  - name: a fumbled parting attack damages the weapon at once, even in a tie
    covers: [3, 15]
    sides: *duel
    play:
      - *tie
      - {do: break_off, inputs: {who: roluk}, rolls: [1], expect: {brute.conditions: [damaged_weapon]}}

  - name: a blow to the head is AC 10 against one attack
    covers: [19]
    sides: *duel
    play:
      - {do: attack, inputs: *blow, rolls: [15, 1, 1], choices: {critical: [blow_to_head]}}
      - {do: attack, inputs: *blow, rolls: [5, 1, 1], expect: {total: 22}}
      - {do: attack, inputs: *blow, rolls: [5, 1, 1], expect: {total: 20}}

  - name: two who are knocked together are both slowed
    covers: [19]
    sides: &crowd {hero: [roluk, wayar], house: [*brute, guard]}
    play:
      - {do: attack, inputs: *blow, rolls: [15, 1, 1], choices: {critical: [knock_into_another]}}
      - {start: true, inputs: {unaware: []}, rolls: [1, 1, 1, 2], expect: {brute.segment: 7, guard.segment: 8}}

  - name: a free punch
    covers: [19]
    action: attack
    inputs: {attacker: roluk, target: *brute}
    rolls: [15, 1, 1,  10, 2]
    choices: {critical: [unarmed_attack]}
    expect: {damage: 8, target.hp: 52}

  - name: a foe is set up for one attack, and only an ally's
    covers: [19]
    sides: *crowd
    play:
      - {do: attack, inputs: *blow, rolls: [15, 1, 1], choices: {critical: [set_up_ally]}}
      - {do: attack, inputs: *blow, rolls: [5, 1, 1], expect: {total: 20}}
      - {do: attack, inputs: {attacker: wayar, target: brute}, rolls: [2, 1, 1], expect: {total: 20}}
      - {do: attack, inputs: {attacker: wayar, target: brute}, rolls: [2, 1, 1], expect: {total: 16}}

  - name: a foe is pushed into its friend's attack
    covers: [19]
    sides: *crowd
    play:
      - {do: attack, inputs: *blow, rolls: [15, 1, 1], choices: {critical: [set_up_opponent]}}
      - do: full_attack
        inputs: {attacker: guard, target: roluk}
        rolls: [12, 4]
        expect: {roluk.hp: 20, brute.hp: 50, guard.conditions: []}

  - name: or into a single blow, out of turn
    covers: [19]
    sides: *crowd
    play:
      - {start: true, inputs: {unaware: []}, rolls: [1, 6, 5, 6]}
      - {do: attack, inputs: *blow, rolls: [15, 1, 1], choices: {critical: [set_up_opponent]}}
      - do: attack
        inputs: {attacker: guard, target: roluk}
        rolls: [12, 4]
        expect: {total: 20, roluk.hp: 20, brute.hp: 50, guard.conditions: []}

  - name: an extra attack may be a critical in turn
    covers: [19]
    action: attack
    inputs: {attacker: roluk, target: *brute}
    rolls: [15, 1, 1,  15, 1, 1,  15]
    choices: {critical: [extra_attack, extra_attack, cleave]}
    expect: {total: 30, damage: 24, target.hp: 36}

  - name: an effect is only its row, which the attack finds by its key
    covers: [10, 23]
    action: attack
    inputs: {attacker: roluk, target: jaguar}
    rolls: [15, 3]
    choices: {critical: [extra_damage]}
    expect: {damage: 12, len(combat_effects): 19}

  - name: a combat effect answers to its number in the book
    covers: [19]
    action: attack
    inputs: {attacker: roluk, target: *brute}
    rolls: [15, 1, 1]
    choices: {critical: [7]}
    expect: {damage: 6, target.conditions: [knocked_down]}

  - name: knocked into another, one attacks later in this round, and one who has attacked is slower in the next
    covers: [3, 19]
    sides: {hero: [{like: roluk, off_hand: null}], house: [*brute, {like: guard, count: 2}]}
    play:
      - {start: true, inputs: {unaware: []}, rolls: [1, 3, 1, 6]}     # Roluk 4, the brute 5, the guards 3 and 8
      - {auto: turn, rolls: [2]}
      - {auto: turn, rolls: [15, 1, 1], choices: {critical: [knock_into_another], other: [guard_1]}}
      - {auto: turn, rolls: [2], expect: {len(guard_2.conditions.has_acted): 1, brute.conditions.has_acted: []}}
      - {auto: turn, rolls: [2,  1, 1, 1, 1], expect: {this_round: 2, brute.segment: 3, guard_1.segment: 7}}

  - name: knocked about in a tie, one strikes all the same, and is slower in the next round
    covers: [3, 19]
    sides: *duel
    play:
      - *tie
      - {auto: turn, rolls: [15, 1, 1], choices: {critical: [15]}}
      - {auto: turn, rolls: [14, 3,  1, 1], expect: {roluk.hp: 17, brute.segment: 7}}

  - name: knocked about between two attacks, one pays with the second
    covers: [4, 19]
    sides: *two
    play:
      - {start: true, inputs: {unaware: []}, rolls: [6, 1]}
      - {auto: round, rolls: [2,  15, 1, 1,  2,  6, 1], choices: {critical: [15]}, expect: {brute.segment: 3}}

  - name: a delay ends with the fight
    covers: [19]
    sides: {hero: [roluk], house: [{like: guard, name: brute, max_hp: 6}]}
    play:
      - *roluk_first
      - {auto: turn, rolls: [15, 1, 1], choices: {critical: [15]}, expect: {brute.hp: 0, brute.conditions.delayed: []}}

  - name: unattended, a sure hand takes an extra attack, and a poor one the default
    covers: [19]
    sides: *duel
    play:
      - {do: attack, inputs: *blow, rolls: [15, 1, 1,  5, 1, 1], expect: {damage: 12}}
      - {do: attack, inputs: *answer, rolls: [19, 3, 2], expect: {damage: 6}}

  - name: a wound that deals nothing rolls no hit points
    covers: [18, 20]
    sides: {hero: [roluk], house: [{like: guard, conditions: [{impaled: {weapon: dagger, rate: 0}}]}]}
    play:
      - *roluk_first
      - {<<: *idle, expect: {guard.hp: null}}
