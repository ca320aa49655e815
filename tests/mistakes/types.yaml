format: 1
name: types
sheet: {hp: int, brave: bool, double: {type: int, formula: self.hp * 2}, skill: int}
conditions: {weak: {modifiers: {skill: -1}}}
actions:
  act:
    inputs: {who: combatant, size: {one_of: [small, large]}}
    steps:
      - set: {who.hp: who.hp / 2}            # error: floor, ceil or round
      - set: {who.hp: 1d6}                   # error: Roll them first
      - set: {who.double: 1}                 # error: always follows its formula
      - set: {who.skill: 1}                  # error: modified by the condition weak
      - set: {size: 1}                       # error: use 'let'
      - let: {a: 1d6 > 3}                    # error: 'roll' step
      - let: {b: who.brave + 1}              # error: (1 if test else 0)
      - let: {c: 1d6 / 2}                    # error: + - * and //
      - let: {d: size == 'smal'}             # error: Did you mean 'small'?
      - let: {e: size == 3}                  # error: can never be equal
      - {when: who.hp, say: hurt}            # error: must be true or false
      - let: {n: 1}
      - let: {n: ('one')}                    # error: holds a whole number
      - let: {n: 1 / 2}                      # error: floor, ceil or round
      - let: {f: [1, 'two']}                 # error: one kind of thing
      - let: {g: "who[size]"}                # error: has no 'small'
      - let: {h: "clamp(1, 2)"}              # error: clamp(number, lowest, highest)
      - {each: x, in: 3, do: []}             # error: range(...)
      - let: {size: ('huge')}                # error: can't be 'huge'
