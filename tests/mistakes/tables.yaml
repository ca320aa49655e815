format: 1
name: tables
tables:
  gappy:
    rows:
      1-2: a
      4-6: b                                 # error: no row has 3, between '1-2' (line 6) and '4-6' (line 7)
  crowded:
    rows:
      1-4: a
      4+: b                                  # error: '1-4' (line 10) and '4+' (line 11) overlap at 4
  short:
    roll: 1d8                                # error: can roll 7-8
    rows: {1-6: a}
  typo:
    rows: {1-4: a, 5-l0: b}                  # error: '5-l0' is not a number or a range
  backwards:
    rows: {9-5: a}                           # error: runs backwards
  cells:
    columns: {size: int, text: text}
    rows:
      one: [big, x]                          # error: takes a whole number
      two: [1]                               # error: nothing for 'text'
  wide:
    columns: {size: int}
    rows:
      one: [1, 2]                            # error: 2 values, but the table has 1 column
  grid:
    across: [1, 2]
    rows:
      1: [5]                                 # error: the grid has 2 across
  effects:
    inputs: {damage: int}
    rows:
      hard:
        steps: [{let: {damage: 2}}]          # error: list it in 'outputs'
