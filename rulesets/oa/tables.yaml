# yaml-language-server: $schema=../../schemas/part.schema.json
constants:
  repeated_number:
    value: 20
    basis: inferred
    about: The number to hit climbs as AC falls, but rests here for a while.
  repeats:
    value: 5
    basis: inferred
    about: For how many more points of AC it rests. So 21 to 25 read as 20, and 26 as 21.
  save_always_fails:
    value: 1
    basis: inferred
    about: A save fails on this face, whatever the bonus.

tables:
  classes:
    about: The tables that each class uses to attack, to save and for initiative, and its ki power.
    basis: inferred
    columns:
      attacks: {table_like: fighter_attacks}
      saves: {table_like: fighter_saves}
      initiative: {table_like: kensai_initiative}
      ki_power: {row_of: ki_powers}
      spares_life: {type: bool, about: Subdues unless told otherwise.}
    rows:
      #           attacks             saves             initiative         ki_power     spares_life
      barbarian: [fighter_attacks,    fighter_saves,    plain_initiative,  none,        false]
      bushi:     [fighter_attacks,    fighter_saves,    plain_initiative,  none,        false]
      kensai:    [fighter_attacks,    fighter_saves,    kensai_initiative, perfect_cut, false]
      samurai:   [fighter_attacks,    fighter_saves,    plain_initiative,  great_shout, false]
      shukenja:  [cleric_attacks,     cleric_saves,     plain_initiative,  inner_calm,  true]
      sohei:     [cleric_attacks,     cleric_saves,     plain_initiative,  none,        false]
      wu_jen:    [magic_user_attacks, magic_user_saves, plain_initiative,  quickness,   false]
      monk:      [thief_attacks,      thief_saves,      plain_initiative,  none,        false]
      yakuza:    [thief_attacks,      thief_saves,      plain_initiative,  none,        false]
      ninja:     [thief_attacks,      thief_saves,      plain_initiative,  none,        false]
      # Visitors from the parent game.
      fighter:     [fighter_attacks,    fighter_saves,    plain_initiative, none, false]
      paladin:     [fighter_attacks,    fighter_saves,    plain_initiative, none, false]
      ranger:      [fighter_attacks,    fighter_saves,    plain_initiative, none, false]
      cleric:      [cleric_attacks,     cleric_saves,     plain_initiative, none, false]
      druid:       [cleric_attacks,     cleric_saves,     plain_initiative, none, false]
      magic_user:  [magic_user_attacks, magic_user_saves, plain_initiative, none, false]
      illusionist: [magic_user_attacks, magic_user_saves, plain_initiative, none, false]
      thief:       [thief_attacks,      thief_saves,      plain_initiative, none, false]
      assassin:    [thief_attacks,      thief_saves,      plain_initiative, none, false]

  kensai_initiative:
    about: A kensai's own modifier to his side's die, by level.
    rows:
      4 or less: 1
      5-8:       {value: 2, basis: inferred}
      9+:        {value: 3, basis: inferred}

  plain_initiative:
    about: Any class but the kensai adds nothing to its side's initiative die.
    rows:
      0+: 0

  fighter_attacks:
    about: The number that a fighter needs against AC 0, by level.
    basis: inferred
    rows:
      0:     21
      1:     20
      2:     19
      3:     18
      4:     17
      5:     16
      6:     15
      7:     14
      8:     13
      9:     12
      10:    11
      11:    10
      12:     9
      13:     8
      14:     7
      15:     6
      16:     5
      17:     4
      18:     3
      19:     2
      20+:    1

  cleric_attacks:
    about: The number that a cleric needs against AC 0, by level.
    basis: inferred
    outside: clamp
    rows:
      1-3:   20
      4-6:   18
      7-9:   16
      10-12: 14
      13-15: 12
      16-18: 10
      19+:    9

  magic_user_attacks:
    about: The number that a magic-user needs against AC 0, by level.
    basis: inferred
    outside: clamp
    rows:
      1-5:   21
      6-10:  19
      11-15: 17
      16-20: 15
      21+:   13

  thief_attacks:
    about: The number that a thief needs against AC 0, by level.
    basis: inferred
    outside: clamp
    rows:
      1-4:   21
      5-8:   19
      9-12:  16
      13-16: 14
      17-20: 12
      21+:   10

  fighter_saves:
    about: The numbers that a fighter needs to save, by level.
    basis: inferred
    columns: {death: int, petrification: int, wand: int, breath: int, spell: int}
    rows:
      0:     [16, 17, 18, 20, 19]
      1-2:   [14, 15, 16, 17, 17]
      3-4:   [13, 14, 15, 16, 16]
      5-6:   [11, 12, 13, 13, 14]
      7-8:   [10, 11, 12, 12, 13]
      9-10:  [ 8,  9, 10,  9, 11]
      11-12: [ 7,  8,  9,  8, 10]
      13-14: [ 5,  6,  7,  5,  8]
      15-16: [ 4,  5,  6,  4,  7]
      17-18: [ 3,  4,  5,  4,  6]
      19+:   [ 2,  3,  4,  3,  5]

  cleric_saves:
    about: The numbers that a cleric needs to save, by level.
    basis: inferred
    outside: clamp
    columns: {death: int, petrification: int, wand: int, breath: int, spell: int}
    rows:
      1-3:   [10, 13, 14, 16, 15]
      4-6:   [ 9, 12, 13, 15, 14]
      7-9:   [ 7, 10, 11, 13, 12]
      10-12: [ 6,  9, 10, 12, 11]
      13-15: [ 5,  8,  9, 11, 10]
      16-18: [ 4,  7,  8, 10,  9]
      19+:   [ 2,  5,  6,  8,  7]

  magic_user_saves:
    about: The numbers that a magic-user needs to save, by level.
    basis: inferred
    outside: clamp
    columns: {death: int, petrification: int, wand: int, breath: int, spell: int}
    rows:
      1-5:   [14, 13, 11, 15, 12]
      6-10:  [13, 11,  9, 13, 10]
      11-15: [11,  9,  7, 11,  8]
      16-20: [10,  7,  5,  9,  6]
      21+:   [ 8,  5,  3,  7,  4]

  thief_saves:
    about: The numbers that a thief needs to save, by level.
    basis: inferred
    outside: clamp
    columns: {death: int, petrification: int, wand: int, breath: int, spell: int}
    rows:
      1-4:   [13, 12, 14, 16, 15]
      5-8:   [12, 11, 12, 15, 13]
      9-12:  [11, 10, 10, 14, 11]
      13-16: [10,  9,  8, 13,  9]
      17-20: [ 9,  8,  6, 12,  7]
      21+:   [ 8,  7,  4, 11,  5]
