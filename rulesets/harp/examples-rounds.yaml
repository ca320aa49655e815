# yaml-language-server: $schema=../../schemas/part.schema.json
examples:
  - name: initiative counts Quickness and Insight, and a shield slows it
    covers: [3]
    action: initiative
    inputs: {who: athan}
    rolls: [6]
    expect: {total: 11}          # 6 + 5 + 2 - 2

  - name: a two-handed weapon, a heavy load and wounds slow it too
    covers: [3, 14]
    action: initiative
    inputs: {who: knight, who.heavy_load: true, who.penalty: -5}
    rolls: [10]
    expect: {total: -1}          # 10 + 4 - 5 - 5 - 5

  - name: a parry is declared before initiative and lasts one round, and initiative is rolled again
    covers: [2, 3, 11]
    sides: {heroes: [athan], monsters: [kobold]}
    play:
      - {start: true, choices: {parry: [20, 0]}, rolls: [1, 10], expect: {athan.db: 75, athan.ob: 23}}
      - {auto: turn, rolls: [75], expect: {athan.hits: 74}}                  # the kobold: 75 + 43 - 75 - 10 is 33
      - {auto: turn, rolls: [37, 10, 1], expect: {kobold.hits: 70, this_round: 2, athan.db: 55}}
      - {auto: turn, rolls: [21], expect: {kobold.hits: 65}}                 # now Athan is first

  - name: one round of stun costs the next turn and no more
    covers: [13]
    sides: {heroes: [athan], monsters: [kobold]}
    play:
      - {start: true, rolls: [10, 1]}
      - {auto: turn, rolls: [80], expect: {kobold.stun: 1}}
      - {auto: turn, rolls: [1, 10], expect: {kobold.stun: 0, athan.hits: 85, kobold.plan: attack}}

  - name: a fumbler's stun costs the turn after the fumble, and blood runs at the round's end
    covers: [8, 13, 15]
    sides: {heroes: [athan], monsters: [kobold]}
    play:
      - {start: true, inputs: {kobold.bleeding: 2}, rolls: [10, 1]}
      - {auto: turn, rolls: [1, 70], expect: {athan.stun: 1, kobold.hits: 70}}
      - {auto: turn, rolls: [5, 10, 1], expect: {athan.plan: wait, kobold.hits: 68}}
      - {auto: turn, expect: {athan.stun: 0}}

  - name: one who is stunned in its own turn, before acting, loses that turn and no more
    covers: [13]
    sides: {heroes: [athan], monsters: [kobold]}
    play:
      - {start: true, rolls: [1, 10]}
      - {do: attack, inputs: {attacker: athan, target: kobold}, rolls: [80], expect: {kobold.stun: 1}}
      - {auto: turn, expect: {kobold.stun: 0, athan.hits: 85}}

  - name: so too in a turn played by hand, where a parry is not the turn's action
    covers: [11, 13]
    sides: {heroes: [athan], monsters: [kobold]}
    play:
      - {start: true, rolls: [1, 10]}
      - {do: parry, inputs: {who: kobold, points: 10}}
      - {do: attack, inputs: {attacker: athan, target: kobold}, rolls: [90], expect: {kobold.stun: 1}}
      - {next: true, expect: {kobold.stun: 0}}

  - name: one who is stunned after acting, or after its turn, loses the next round
    covers: [8, 13]
    sides: {heroes: [athan], monsters: [kobold, wolf]}
    play:
      - {start: true, rolls: [1, 1, 10]}                                     # the wolf, the kobold, Athan
      - {next: true}
      - {do: attack, inputs: {attacker: kobold, target: athan}, rolls: [1, 70]}
      - {next: true}
      - {do: wound, inputs: {target: wolf, table: slash, result: 63}}
      - {next: true, rolls: [1, 1, 1], expect: {this_round: 2, kobold.stun: 1, wolf.stun: 1}}

  - name: turns lost while unconscious count toward stun
    covers: [13, 17]
    sides: {heroes: [athan], monsters: [kobold, wolf]}
    play:
      - {start: true, inputs: {kobold.hits: 10}, rolls: [10, 1, 1]}
      - {do: wound, inputs: {target: kobold, table: crush, result: 63}, expect: {kobold.hits: -9, kobold.stun: 2}}
      - {next: true}
      - {next: true, rolls: [10, 1], expect: {this_round: 2, kobold.stun: 1}}
      - {next: true}
      - {next: true, rolls: [10, 1], expect: {this_round: 3, kobold.stun: 0}}

  - name: a round that passes ends a parry, and takes one round off a stun
    covers: [11, 13]
    sides: {heroes: [athan], monsters: [kobold]}
    play:
      - {do: parry, inputs: {who: athan, points: 20}, expect: {athan.db: 75}}
      - {do: wound, inputs: {target: athan, table: crush, result: 63}, expect: {athan.stun: 2}}
      - {do: pass_time, inputs: {who: athan}, expect: {athan.db: 45, athan.ob: 33, athan.stun: 1}}

  - name: a bow takes two rounds to reload
    covers: [1]
    sides: {monsters: [kobold_archer], heroes: [athan]}
    play:
      - {start: true, rolls: [10, 1]}
      - {auto: round, rolls: [5, 5, 10, 1], expect: {kobold_archer.reload_left: 2, kobold_archer.plan: reload}}
      - {auto: round, rolls: [5, 10, 1], expect: {kobold_archer.reload_left: 1}}
      - {auto: round, rolls: [5, 10, 1], expect: {kobold_archer.reload_left: 0, kobold_archer.plan: attack}}

  - name: an empty bow does not keep a sword from attacking
    covers: [1, 2]
    sides: {heroes: [athan], monsters: [kobold]}
    play:
      - {start: true, rolls: [10, 1]}
      - {do: attack, inputs: {attacker: athan, target: kobold, weapon: longbow}, rolls: [5]}
      - {next: true}
      - {next: true, rolls: [10, 1], expect: {athan.reload_left: 2, athan.plan: attack}}
      - {auto: turn, rolls: [21], expect: {kobold.hits: 65}}

  - name: an unloaded crossbow does not shoot
    covers: [1]
    action: attack
    inputs: {attacker: crossbowman, attacker.reload_left: 1, target: kobold}
    expect: {refused: true}

  - name: a spell takes one round, and a cleric heals a fallen friend
    covers: [1, 21]
    sides: {heroes: [cleric, athan], monsters: [mage]}
    play:
      - {start: true, inputs: {athan.hits: 0}, rolls: [10, 1]}
      - {auto: turn, expect: {athan.hits: 20, cleric.power_points: 16}}
      - {auto: turn, rolls: [5, 1, 1, 1], expect: {mage.power_points: 30, this_round: 2}}

  - name: one defends while the other stanches
    covers: [2, 11, 15]
    sides: {heroes: [athan], monsters: [kobold]}
    play:
      - start: true
        inputs: {kobold.bleeding: 3}
        choices: {plan: [defend, stanch]}
        rolls: [10, 1]
        expect: {athan.db: 108}
      - {auto: round, rolls: [1, 1], expect: {kobold.bleeding: 0, kobold.hits: 70}}

  - name: stun and parries end with the fight
    sides: {heroes: [athan], monsters: [giant_rat]}
    play:
      - {start: true, choices: {parry: [10, 0]}, rolls: [10, 1]}
      - {auto: turn, rolls: [60], expect: {giant_rat.hits: 0, giant_rat.stun: 0, athan.db: 55}}

  - name: a fatal wound runs its course in a fight
    covers: [16]
    sides: {heroes: [athan], monsters: [{like: ogre, usual_parry: 0}]}
    play:
      - {start: true, rolls: [10, 1]}
      - {auto: round, rolls: [100, 50, 1, 1], expect: {this_round: 2, ogre.hits: 110}}      # 170 - 48 - 12
      - {auto: round, rolls: [1, 1], expect: {ogre.hits: 98, ogre.conditions: [wounded, dead]}}

  - name: left alone, a cleric keeps a spell that would not bring a friend round
    sides: {heroes: [cleric, athan], monsters: [kobold]}
    play:
      - {start: true, inputs: {athan.hits: -42}, rolls: [10, 1], expect: {cleric.plan: attack}}

  - name: left alone, one strikes the foe who is most dangerous and least guarded
    sides: {heroes: [athan], monsters: [kobold, {like: ogre, usual_parry: 0}]}
    play:
      - {start: true, rolls: [10, 1, 1]}
      - {auto: turn, rolls: [21], expect: {ogre.hits: 159, kobold.hits: 70}}      # 21 + 43 - 30 is 34

  - name: left alone, nobody parries a foe who is stunned
    sides: {heroes: [guard], monsters: [kobold]}
    play:
      - {start: true, inputs: {kobold.stun: 1}, rolls: [10, 1], expect: {guard.conditions: []}}
