# yaml-language-server: $schema=../../schemas/part.schema.json
examples:
  - name: at 0 Hits one is unconscious
    covers: [17]
    action: wound
    inputs: {target: kobold, target.endurance: 5, table: slash, result: 4}
    expect: {target.max_hits: 5, target.hits: 0, target.conditions: [unconscious]}

  - name: as many Hits below zero as the Constitution stat is not yet death
    covers: [17]
    action: wound
    inputs: {target: kobold, target.hits: -45, table: slash, result: 4}
    expect: {target.hits: -50, target.conditions: [unconscious]}

  - name: one more is
    covers: [17]
    action: wound
    inputs: {target: kobold, target.hits: -46, table: slash, result: 4}
    expect: {target.conditions: [dead]}

  - name: bleeding adds up, goes on in the unconscious, and stops when stanched
    covers: [14, 15]
    sides: {heroes: [athan], monsters: [kobold]}
    play:
      - {do: wound, inputs: {target: kobold, table: slash, result: 73}}
      - {do: wound, inputs: {target: kobold, table: slash, result: 104}}
      - do: pass_time
        inputs: {who: kobold, rounds: 10}
        expect: {kobold.bleeding: 3, kobold.penalty: -45, kobold.hits: -11}       # 70 - 20 - 31 - 30
      - {do: stanch, inputs: {healer: athan, target: kobold, amount: 1}, expect: {bleeding: 2}}
      - {do: stanch, inputs: {healer: athan, target: kobold}, expect: {bleeding: 0}}
      - {do: pass_time, inputs: {who: kobold}, expect: {kobold.hits: -11}}

  - name: a wound that kills in 3 rounds leaves the rest of this round and three more
    covers: [1, 16]
    sides: {monsters: [ogre], heroes: [athan]}
    play:
      - {do: wound, inputs: {target: ogre, table: crush, result: 116}}
      - {do: stanch, inputs: {healer: athan, target: ogre}}
      - {do: pass_time, inputs: {who: ogre, rounds: 3}, expect: {seconds: 6, "'dead' in ogre.conditions": false}}
      - {do: pass_time, inputs: {who: ogre}, expect: {"'dead' in ogre.conditions": true, ogre.hits: 125}}

  - name: healing saves the dying
    covers: [16, 21]
    sides: {monsters: [ogre], heroes: [cleric]}
    play:
      - {do: wound, inputs: {target: ogre, table: crush, result: 116}}
      - {do: cast, inputs: {caster: cleric, target: ogre}, expect: {cost: 14, ogre.hits: 145}}
      - {do: pass_time, inputs: {who: ogre, rounds: 20}, expect: {ogre.conditions: [wounded], ogre.hits: 145}}

  - name: the dead are past healing
    covers: [17]
    action: heal
    inputs: {target: kobold, target.hits: -51, hits: 100}
    expect: {refused: true}

  - name: a quarter of one's Hits is a light wound, of 5 days at most
    covers: [18]
    action: healing_time
    inputs: {who: monk, who.hits: 60}
    rolls: [5]
    expect: {severity: light, days: 5}

  - name: one Hit more is medium, of 3 days at least
    covers: [18]
    action: healing_time
    inputs: {who: monk, who.hits: 59}
    rolls: [1]
    expect: {severity: medium, days: 3}

  - name: more than half is severe, of 45 days at most
    covers: [18]
    action: healing_time
    inputs: {who: monk, who.hits: 39}
    rolls: [39]
    expect: {severity: severe, days: 45}

  - name: bleeding makes a wound medium, even once it is stanched
    covers: [18]
    sides: {monsters: [ogre], heroes: [athan]}
    play:
      - {do: wound, inputs: {target: ogre, table: puncture, result: 45}}
      - {do: stanch, inputs: {healer: ogre}}
      - do: recover
        inputs: {who: ogre}
        rolls: [23]
        expect: {severity: medium, days: 25, ogre.hits: 170, ogre.db: 30}

  - name: harm to an organ is always severe
    covers: [18]
    action: recover
    inputs: {who: ogre, who.hits: 160, who.organs_harmed: true}
    rolls: [1]
    expect: {severity: severe, days: 7, who.organs_harmed: false}

  - name: nobody rests while still bleeding
    covers: [15, 18]
    action: recover
    inputs: {who: ogre, who.bleeding: 1}
    expect: {refused: true}

  - name: Hits come back evenly over the days rolled, and the penalty goes on the last
    covers: [18]
    sides: {heroes: [monk]}
    play:
      - do: rest
        inputs: {who: monk, who.hits: 50, who.penalty: -10, days: 7}
        rolls: [8]                                                       # 30 of 80 is medium: 8 + 2 days
        expect: {monk.days_to_heal: 3, monk.hits: 71, monk.penalty: -10}      # 50 + 30 * 7 / 10
      - {do: rest, inputs: {who: monk, days: 7}, expect: {monk.days_to_heal: 0, monk.hits: 80, monk.penalty: 0}}

  - name: a new wound means a new roll, and the longer time stands
    covers: [18]
    sides: {heroes: [monk]}
    play:
      - do: rest
        inputs: {who: monk, who.hits: 50, days: 5}
        rolls: [13]
        expect: {monk.days_to_heal: 10, monk.hits: 60}
      - {do: wound, inputs: {target: monk, table: slash, result: 4}}
      - do: rest
        inputs: {who: monk, days: 2}
        rolls: [1]
        expect: {monk.days_to_heal: 8, monk.hits: 60}       # 55 + 25 * 2 / 10
      - {do: wound, inputs: {target: monk, table: slash, result: 4}}
      - do: rest
        inputs: {who: monk}
        rolls: [23]
        expect: {monk.days_to_heal: 24, monk.hits: 56}       # 55 + 25 / 25
      - {do: heal, inputs: {target: monk, hits: 24}, expect: {monk.days_to_heal: 0}}

  - name: the unconscious wake as their Hits come back
    covers: [17, 18]
    action: rest
    inputs: {who: monk, who.hits: -20, who.stun: 3, days: 7}
    rolls: [14]                                                          # severe: 14 + 6 days
    expect: {who.days_to_heal: 13, who.hits: 15, who.conditions: []}     # -20 + 100 * 7 / 20

  - name: the unhurt roll nothing, and get their Power Points back
    covers: [18]
    sides: {heroes: [cleric]}
    play:
      - {do: cast, inputs: {caster: cleric, target: cleric}, expect: {cleric.power_points: 16}}
      - {do: rest, inputs: {who: cleric}, expect: {cleric.power_points: 30}}

  - name: rest begins by stopping the bleeding
    covers: [15, 18]
    action: rest
    inputs: {who: monk, who.hits: 50, who.bleeding: 1, days: 7}
    rolls: [1]
    expect: {who.hits == who.max_hits: true, who.bleeding: 0}

  - name: rest does nothing for the dying
    covers: [16, 18]
    action: rest
    inputs: {who: monk, who.hits: 50, who.conditions: [dying], days: 7}
    expect: {who.hits: 50, who.conditions: [dying]}

  - name: nor for the dead
    covers: [17, 18]
    action: rest
    inputs: {who: monk, who.hits: -76, days: 7}
    expect: {who.hits: -76, who.conditions: [dead]}

  - name: of two fatal wounds, the one that kills sooner counts
    covers: [16]
    sides: {monsters: [ogre]}
    play:
      - {do: wound, inputs: {target: ogre, table: martial_arts, result: 111}, expect: {ogre.rounds_to_live: 6}}
      - {do: wound, inputs: {target: ogre, table: martial_arts, result: 101}, expect: {ogre.rounds_to_live: 6}}
      - {do: pass_time, inputs: {who: ogre, rounds: 2}, expect: {ogre.rounds_to_live: 4}}
      - {do: wound, inputs: {target: ogre, table: electrical, result: 116}, expect: {ogre.rounds_to_live: 2}}
      - {do: pass_time, inputs: {who: ogre, rounds: 2}, expect: {"'dead' in ogre.conditions": false}}
      - {do: pass_time, inputs: {who: ogre}, expect: {ogre.conditions: [wounded, dead]}}
