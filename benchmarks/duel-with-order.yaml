format: 1
name: duel-with-order
about: The same duel, with an action that queues the turns each round.
extends: duel.yaml

actions:
  order:
    steps:
      - each: fighter
        in: everyone
        do:
          - turn: fighter

fight:
  order: order
