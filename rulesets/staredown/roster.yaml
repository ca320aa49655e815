# yaml-language-server: $schema=../../schemas/part.schema.json
roster:
  swordsman:
    about: The duelist of the author's example, with +1 to hit and 1d8+1 damage.
    max_hp: 30
    strength_modifier: 1

  bujin:
    about: The observer of the author's example. His hit points, armor and weapon are ours.
    level: 5
    max_hp: 24
    ac: 12
    intelligence_modifier: 1

  iai_master:
    about: Waits with his sword sheathed, and loses nothing by it.
    basis: invented
    level: 8
    max_hp: 36
    ac: 12
    strength_modifier: 1
    wisdom_modifier: 2
    class_bonus: 1
    drawn: false
    fast_draw: true

  wanderer:
    about: A fine swordsman who passes for a poor one.
    basis: invented
    level: 6
    max_hp: 28
    ac: 11
    strength_modifier: 1
    wisdom_modifier: 1
    class_bonus: 1
    holds_back_to: 1

  hothead:
    about: Can't bear the wait, and has not learned to draw fast.
    basis: invented
    level: 3
    max_hp: 18
    ac: 13
    strength_modifier: 2
    weapon: nodachi
    drawn: false
    patience: 2

  ashigaru:
    about: A foot soldier, who stands by while his betters duel.
    basis: invented
    max_hp: 6
    ac: 13
    weapon: yari
    duelist: false

  bandit:
    about: Respects a duel for three rounds at most.
    basis: invented
    max_hp: 5
    ac: 11
    weapon: wakizashi
    duelist: false
    interferes_after: 3
