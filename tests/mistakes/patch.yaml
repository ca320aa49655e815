format: 1
name: patch
extends: ../../examples/skirmish.yaml
actions:
  attack:
    patch: [{after: totl, steps: []}]        # error: Did you mean 'total'?
