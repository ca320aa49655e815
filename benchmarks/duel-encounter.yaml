format: 1
ruleset: duel.yaml
sides:
  first: [{name: first, hp: 20}]
  second: [{name: second, hp: 28}]
