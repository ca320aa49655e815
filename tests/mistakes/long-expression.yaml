format: 1
name: long-expression
actions:
  act:
    steps:
      - let:
          total: >
            1 + 2
            + thre
# error 15 above: Nothing is called 'thre'
