# A deserter's gang stops four pilgrims. The shukenja tries to take a prisoner.
format: 1
ruleset: oa
sides:
  pilgrims: [kensai, samurai, shukenja, wu_jen]
  gang:
    - {like: bushi, name: chief, level: 2, max_hp: 14}
    - {like: bushi, name: staffman, weapon: bo}
    - {like: bandit, count: 3}
