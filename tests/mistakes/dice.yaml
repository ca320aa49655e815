format: 1
name: dice
constants:
  odd: {type: dice, value: 3-7}              # error: No usual dice run from 3 to 7
  sum: {type: dice, value: 2-8+1}            # error: There are no dice in
actions:
  act:
    steps:
      - roll: {a: 2-4}                       # error: would subtract
      - roll: {b: 1d6r1}                     # error: 'ro1' to reroll once, or 'rr1'
      - roll: {c: 1d6x}                      # error: '!' to explode the dice, or '*2'
      - roll: {e: 1d1!}                      # error: would never stop
      - roll: {f: 1d0}                       # error: can't be rolled
      - roll: {g: 2d6 +}                     # error: ends too soon
      - {when: a = 1, say: one}              # error: write '=='
      - {when: a && b, say: both}            # error: Write 'and'
