# yaml-language-server: $schema=../../schemas/part.schema.json
rules:
  The round:
    1: A fight opens with a check for surprise. In each round after that, everyone declares, the sides roll initiative,
      and then attacks are made in order of initiative. You must declare subduing, disarming or unhorsing before
      initiative is rolled. You declare ki before the roll that it helps.
    2: Each side rolls 1d6, and is surprised on a 1 or a 2. The referee may rule that there is no surprise.
    3: No initiative is rolled while a side is surprised. A roll of 1 costs that side one segment, and a 2 costs it two.
      When both sides are surprised, only the difference counts. Each free segment gives one attack *(inferred)*.
    4: If your party has iaijutsu, the other party takes 1 off its surprise die. When both parties have it, both take 1
      off.
    5: Iaijutsu counts only when a peaceful scene turns violent. It does nothing when weapons are already out or an
      attack is expected.
    6: Every round, each side rolls 1d6 for initiative. The side with the higher roll acts first.
    7: A character adds his own modifier to his side's die, for himself only, so a round may have many phases. A side
      whose members are all ahead of their foes acts in any order that it likes.
    8: A kensai's initiative modifier is +1. It rises to +2 at level 5 and to +3 at level 9 *(inferred)*. Once a day, a
      wu jen may add 3 to his initiative *(inferred)*.
    9: Ties are not rolled again. All who tie act in the same instant, and each acts before suffering the others' blows.
    10: To attack, roll 1d20 and add your modifiers. You hit if the total reaches the number for your class and level,
      less the target's armor class. A number from 21 to 25 counts as 20, and a higher one counts as 5 less
      *(inferred)*. Drawing another weapon that you carry takes the place of your attack *(invented)*.
    11: When you hit, roll your weapon's damage dice, and add your bonuses for strength, magic, the weapon's quality and
      ki. Each day of rest heals 1 hit point, and 28 days heal them all. One who is down heals from 0. A day also clears
      subdual damage *(invented)*.
    12: The target of a spell rolls 1d20 and adds his modifiers. He saves if the total reaches the number for his class
      and level. A natural 1 always fails *(inferred)*.
    13: A kensai, a samurai or a shukenja may use ki once a day for each of his levels. A kensai's ki makes one blow
      deal full damage. A samurai's gives him +3 to hit and +6 damage for a round, in place of his strength bonuses. A
      shukenja's gives him +3 on one save *(inferred)*.
  Disarming:
    14: To disarm a foe, you need a melee weapon no smaller than his. Make an attack roll, which deals no damage. If you
      hit, he must save against petrification or drop his weapon.
    15: A dropped weapon lands 1d6 feet away. It takes a round to recover it.
    16: With martial arts you can knock loose a weapon of any size, but the victim saves at +2. Bare hands without
      martial arts follow the rules of another book, and can't be used here.
    17: A two-handed weapon falls only to two successful disarmings in one round. After a single one, its wielder has
      his grip back when the round ends.
  Subduing:
    18: Only a creature with an Intelligence of 5 to 16 *(inferred)* can be forced to surrender, and a player character
      never can. A genius or a player character may still choose to surrender.
    19: You declare that you are subduing as the fight begins. A quarter of each blow's damage, rounded down
      *(invented)*, is real. The rest is subdual damage, which is recorded apart.
    20: When a victim's subdual damage is greater than its full hit points, however few it has left, it drops its
      weapons and surrenders.
    21: Any later attack on the victim for normal damage, even a miss, wipes out its subdual damage. It will not
      surrender after that.
    22: Victors who can talk to a captive may demand an oath. The referee rolls 1d100 *(inferred)* in secret, and the
      captive keeps its oath if the roll is at or under its honor. A creature without honor keeps it only if it fails a
      save against death. A captive that does not keep its oath pretends to, and seeks revenge.
    23: A captive takes the first chance to escape. Shukenja are normally forbidden to kill, so they strike to subdue
      unless they declare otherwise.
  The psychic duel:
    24: A psychic duel is held between two intelligent humans or humanoids who stand within 10 feet of each other. They
      must not have crossed weapons in this encounter, and neither may be under attack.
    25: A duel between friends is an insult, and costs each of them 3 honor.
    26: In each round of the duel, both save against death. A kensai has +2 on this save, except against another kensai.
    27: If only one of them saves, he wins. If both fail, the duel ends with no winner. If both save, another round
      follows.
    28: A duelist who breaks off to attack loses the duel.
    29: The winner gains 2 honor if the loser's level is higher than his own, 1 if it is equal, and none if it is lower.
    30: The loser may retreat, and lose as much honor as the winner gained. Or he may attack, with -1 to initiative, to
      hit and to saves for the whole battle. That battle has no surprise roll.
  Horses:
    31: You need horsemanship to shoot from a moving horse, and your rate of fire is halved. You shoot at -1 below half
      speed, at -3 below three quarters speed, and at -5 from there up *(inferred)*.
    32: To unhorse a rider, declare it and roll 1d20. From the saddle with a weapon of 3 feet or more, or on foot with
      one of 5 to 9 feet, you threaten him on a natural 20. On foot with a weapon of 10 feet or more, you threaten him
      on a natural 16 to 20 *(inferred)*.
    33: A threatened rider falls and takes 1d3 damage, unless he has horsemanship and rolls 18 or more on 1d20
      *(inferred)*.
