format: 1
name: yaml-comma
actions:
  act:
    steps:
      - let: {a: max(1, 2)}                  # error: at a comma
      - {say: Hello, there}                  # error: at a comma
