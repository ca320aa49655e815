# yaml-language-server: $schema=../../schemas/part.schema.json
rules:
  Reading an opponent:
    1: >-
      Studying an opponent takes 3 rounds at level 5. At other levels *(invented)* it takes 5 rounds at levels 1-2, 4 at
      levels 3-4, 3 at level 6, 2 at levels 7-8, and 1 from level 9.
    2: >-
      The observer then rolls 1d6. He succeeds if it is no more than his base to-hit bonus plus his Intelligence or
      Wisdom modifier, whichever is better.
    3: If the subject is neither fighting nor practicing, that number is halved, rounding down.
    4: >-
      Success tells the observer the subject's base to-hit bonus, his attribute modifier, and his class bonus with the
      weapon.
    5: >-
      An observer who fails must see that subject fight before trying again. Studying him while he fights counts as
      seeing it.
    6: >-
      A fighter may hold back to any lower total bonus, as far as +0. He attacks with that bonus, and observers read all
      of it as his base bonus.
    7: >-
      To keep up the pretense when he is not fighting, he must make a saving throw. Unless these rules are added to
      another game, that is 1d20, which must reach his one save number *(inferred)*.

  The duel:
    8: >-
      A duel is between two fighters, and has two phases: the staredown and the first strike. If anyone else interferes,
      the duel is unresolved and normal combat resumes.
    9: >-
      Every round of staring raises the damage multiplier of both duelists, up to x6 after five rounds. The multiplier
      is the number of rounds plus 1 *(inferred)*.
    10: Either duelist may decide to strike. Both then attack together, with no initiative, and both can die.
    11: >-
      The two strikes are normal attacks. Unless these rules are added to another game, 1d20 plus bonuses must reach the
      target's ascending armor class *(inferred)*. One who draws and strikes in one motion is at -4, unless he has Fast
      Draw.
    12: If both miss, nobody is hurt. If only one hits, his damage has the full multiplier.
    13: >-
      If both hit, the one with the lower total suffers the full multiplier. The one with the higher total suffers a
      smaller one, which is 4 less for a margin of 7. For other margins *(invented)*, take off nothing for a tie, 1 for
      1-2, 2 for 3-4, 3 for 5-6, 4 for 8, and 5 for 9 or more, but never go below x1.
    14: The multiplier applies to all the damage, bonus included.
    15: >-
      If both are left standing, they may stare again or fight on normally, for normal damage. A second staredown takes
      the consent of both, and starts again from x1. Unless these rules are added to another game, each side rolls 1d6
      for initiative in normal combat, the higher goes first, and sides that tie act at once *(inferred)*.

  Rest:
    16: >-
      Unless these rules are added to another game, each day of rest restores 1 hit point for each level, at least 1,
      and never past the maximum. One who is down heals too, counting from 0 *(invented)*.
