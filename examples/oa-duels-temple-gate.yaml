# A wandering kensai calls out the samurai who holds a temple gate. Their companions wait for the outcome.
format: 1
ruleset: oa-duels
inputs: {duel: true}
sides:
  pilgrims:
    - {like: kensai, name: isamu, level: 5, ac: 5, max_hp: 32, iaijutsu: true, drawn: false}
    - sohei
  garrison:
    - {like: samurai, name: takeshi, level: 5, max_hp: 34}
    - bushi
