format: 1
name: yaml-bracket
actions:
  act:
    steps:
      - let: {a: things[0]}                  # error: takes '[' for a new list
