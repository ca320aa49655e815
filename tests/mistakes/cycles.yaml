format: 1
name: cycles
sheet:
  a: {type: int, formula: self.b}            # error: a needs b needs a
  b: {type: int, default_from: self.a}
  skill: int                                 # error: skill needs the condition weak needs skill
conditions:
  weak: {while: self.skill < 3, modifiers: {skill: -1}}
actions:
  act:
    inputs:
      x: {type: int, default_from: y}        # error: x needs y needs x
      y: {type: int, default_from: x}
roster:
  one: {like: two}                           # error: one needs two needs one
  two: {like: one}
