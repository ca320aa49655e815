format: 1
name: tables
tables:
  printed:
    gaps: allowed
    rows:
      <=-30: a
      -19 to -10: b
      -2 - -1: c
      1, 3, 5: d
      07: e
      8..9: f
      15–19: g
      97-00: h
      ≥125: i
  from_zero: {rows: {00-49: low, 50 or more: high}}
  hundred: {rows: {99 or less: 1, 00: 1.5}}
  clamped: {outside: clamp, rows: {1-2: true, 3: false}}
  first_wins: {overlaps: first, rows: {3-4: inner, 1-6: outer}}
  grid:
    across: [0-3, 4-6, 7+]
    rows: {1-2: [19, 15, 12], 3+: [17, 13, 10]}
  blades: {type: dice, rows: {short: 2-8, long: 1-3}}
  weather: {roll: d66, rows: {11-16: fog, 21-36: rain, 41-66: sun}}
  effects:
    roll: 1d2
    columns: {factor: int}
    inputs: {damage: int, bonus: {type: int, default: 1}}
    outputs: [damage]
    rows:
      1: [1]
      2:
        factor: 3
        steps: [{let: {damage: damage * row.factor + bonus}}]
actions:
  idle: {}
  sky: {steps: [{roll: {sky: weather}}], outputs: [sky]}
  hit:
    steps:
      - let: {damage: 5}
      - roll: {effect: effects}
      - {run: effect, pass: [damage], as: after}
      - let: {dealt: after.damage}
    outputs: [effect, damage, dealt]
examples:
  - name: keys as books print them
    action: idle
    expect:
      "[printed[n] for n in [-99, -19, -1, 3, 7, 9, 19, 100, 999]]": [a, b, c, d, e, f, g, h, i]
      "[n in printed for n in [2, 5, 101]]": [false, true, false]
      from_zero[0]: low
      hundred[100]: 3/2
  - name: clamping, overlaps and grids
    action: idle
    expect:
      "[clamped[-5], clamped[50]]": [true, false]
      "[first_wins[n] for n in [2, 3, 5]]": [outer, inner, outer]
      "grid[2, 4]": 15
      "grid[9, 9]": 10
  - name: a table iterates as its rows, or its keys
    action: idle
    expect:
      "[key for key in blades]": [short, long]
      "[row.factor for row in effects]": [1, 3]
      blades['short']: 2d4
      len(effects): 2
  - {name: what d66 can't roll is no gap, action: sky, rolls: [2, 1], expect: {sky: rain}}
  - {name: a row hands back what it rebinds, action: hit, rolls: [2], expect: {damage: 5, dealt: 16}}
  - {name: a row with no steps hands back what it got, action: hit, rolls: [1], expect: {effect: 1, dealt: 5}}
