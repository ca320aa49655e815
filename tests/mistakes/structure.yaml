format: 1
name: structure
sheet:
  hp: integer                                # error: Did you mean 'int'?
  skill: {type: int, defualt: 1}             # error: Did you mean 'default'?
conditions:
  hurt: {stacking: stacks}                   # error: Did you mean 'stack'?
actions:
  act:
    inputs: {who: combatant}
    steps:
      - rol: {die: 1d6}                      # error: Did you mean 'roll'?
      - {let: {a: 1}, say: two things}       # error: A step does one thing
      - when: true                           # error: This step does nothing
      - {say: hello, to: who}                # error: 'to' does not go with 'say'
      - apply: hurt                          # error: 'apply' needs 'to' beside it
      - {apply: hurt, to: who, times: 2}     # error: 'times' needs 'until'
      - say: {who}                           # error: starts with '{' as a mapping
  other:
    steps:
      - let: {a: nothing}                    # error: Nothing is called 'nothing'
