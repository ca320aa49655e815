format: 1
name: yaml-lost-quotes
actions:
  act:
    steps:
      - let: {result: 'miss'}                # error: needs quotes that YAML won't eat: ('miss')
