# yaml-language-server: $schema=../../schemas/part.schema.json
constants:
  draw_penalty: {value: -4, about: To hit when drawing and striking in one motion without Fast Draw.}
  reading_die: {value: 1d6, about: Rolled low to read an opponent.}
  idle_divisor: {value: 2, about: Divides the chance to read a subject who is not fighting.}
  least_multiplier: {value: 1, basis: invented, about: The multiplier when a margin would leave none.}

tables:
  study_rounds:
    about: Rounds that it takes to read an opponent, by the observer's level.
    basis: invented
    rows:
      2 or less: 5
      3-4:       4
      5:         {value: 3, basis: published}
      6:         3
      7-8:       2
      9+:        1

  stare_multiplier:
    about: The damage multiplier, by rounds of staring.
    basis: inferred
    rows:
      0:  1
      1:  2
      2:  3
      3:  4
      4:  5
      5+: {value: 6, basis: published}

  margin_relief:
    about: When both hit, the one with the higher total is hurt less. This comes off the multiplier, by his margin.
    basis: invented
    rows:
      0:   0
      1-2: 1
      3-4: 2
      5-6: 3
      7:   {value: 4, basis: published}
      8:   4
      9+:  5
