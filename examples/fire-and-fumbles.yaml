format: 1
name: fire-and-fumbles
about: Burning criticals, fumbles and higher ground. Change `extends` to any of the five games, and it still works.
extends: bhakashal

conditions:
  on_fire: {damage_each_round: 1d6, lasts: 3 rounds}

tables:
  attack_modifiers:
    rows:
      higher_ground: 1

  fiery_criticals:
    on: critically_hit
    roll: 1d6
    rows:
      1-3: Sparks fly, and die.
      4-6: {text: The cloak goes up in flames., inflicts: on fire}

  mishaps:
    on: fumbled
    roll: 1d6
    rows:
      1-4: A wild swing hits only air.
      5: {text: The blow glances back., inflicts: 1d4 damage}
      6: {text: A foot slips on the stones., inflicts: loses 1 turn}
