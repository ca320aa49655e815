format: 1
name: fight
sheet: {hp: int}
conditions:
  low: {while: self.hp < 3}
  odd:
    triggers: {round_ends: []}               # error: Did you mean 'round_end'?
actions:
  idle:
    steps:
      - {apply: low, to: "everyone[0]"}      # error: comes and goes by its own 'while'
fight:
  order: initiative                          # error: no action called 'initiative'
  turn: idle                                 # error: 'actor: combatant'
  out: self.hp                               # error: must be true or false
