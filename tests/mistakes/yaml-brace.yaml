format: 1
name: yaml-brace
actions:
  act:
    steps:
      - say: {who} falls                     # error: starts with '{'
