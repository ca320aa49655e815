# Four assassins close in on Kaylia's party. An Intellect test of Difficulty 2 notices them in time.
format: 1
ruleset: solar-blades
inputs: {ambushers: assassins, test: prevent, attribute: intellect, difficulty: 2}
sides:
  party: [kaylia, marauder, scout]
  assassins:
    - {like: assassin, count: 4}
