format: 1
name: yaml-quote
actions:
  act:
    steps:
      - let:
          a: 'miss' if true else 'hit'       # error: in parentheses
