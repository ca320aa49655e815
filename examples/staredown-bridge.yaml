# Two champions meet on a bridge. Their men watch the duel, and fight it out afterwards.
format: 1
ruleset: staredown
sides:
  travelers:
    - {like: bujin, name: kenji}
    - {like: ashigaru, count: 2}
  toll_keepers:
    - {like: swordsman, name: goro, max_hp: 40}
    - {like: ashigaru, name: gatekeeper}
