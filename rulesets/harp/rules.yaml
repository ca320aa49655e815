# yaml-language-server: $schema=../../schemas/part.schema.json
rules:
  The round:
    1: >-
      A round lasts 2 seconds, which is time for almost any action, and for any spell. Reloading takes longer: 1 round
      for a sling, 2 for a bow, 3 for a light crossbow and 5 for a heavy one *(invented)*.
    2: >-
      Each round, everyone declares what they will do, then everyone rolls initiative, and then they act in that order.
      You pick your target when your turn comes *(inferred)*.
    3: >-
      For initiative, roll 1d10 and add your Quickness and Insight bonuses. The highest acts first. A two-handed weapon
      takes off 5, a shield 2 and a heavy load 5. The die and these penalties are ours *(invented)*.
  The attack:
    4: >-
      Your Offensive Bonus (OB) is the sum of your weapon skill's bonus, your Strength and Agility bonuses, and
      modifiers such as flanking and wounds.
    5: >-
      Six ranks in a skill give a bonus of +30. A skill with no ranks is at -25. Ranks 1-10 give 5 each, ranks 11-20
      give 2 each, and later ones give 1 each *(inferred)*.
    6: >-
      Your Defensive Bonus (DB) is the sum of twice your Quickness bonus, your armor, your shield, and modifiers such as
      cover, a parry and wounds.
    7: >-
      To attack, roll 1d100, add your OB and take away the target's DB. A total of 1 or more hits. The roll is
      open-ended: whenever the dice show 96-100, roll again and add *(inferred)*.
    8: >-
      A low first roll is a fumble, whatever the total. The range is 01-02 with axes, clubs, short blades, crossbows and
      unarmed strikes; 01-03 with long blades and bows; and 01-04 with pole arms, great blades and staves *(inferred)*.
      With a sling it is 01-03 *(invented)*. You miss, roll on the fumble table, and suffer the result yourself
      *(invented)*.
    9: >-
      Once an attack has hit, its size changes the total and then caps it. A medium attack adds nothing and is capped at
      100. A tiny one takes off 20 and is capped at 80, a small one takes off 10 and is capped at 90, a large one adds
      10 and is capped at 110, and a huge one adds 20 and is capped at 120 *(inferred)*. After a first roll of 99 or
      100, the cap is 120 for any size *(inferred)*.
    10: >-
      Look that number up on the critical table for the kind of damage: crush, puncture, slash, martial arts, heat,
      cold, electrical or impact. A longsword is a medium slash.
    11: >-
      To parry, move points from your OB to your DB for the round, one for one. Moving your whole OB earns 10 more DB
      *(inferred)*.
  Wounds:
    12: >-
      A result on a critical table costs Hits, and may also bring rounds of stun, bleeding and a penalty.
    13: >-
      Each round of stun costs you a turn, but does nothing to your DB. Stuns add up *(invented)*. If you are stunned
      before you act, you lose this round's turn, though a parry that you declared still stands. A turn lost while
      unconscious counts too *(inferred)*.
    14: >-
      Penalties add up, and count against everything, DB included.
    15: >-
      Bleeding adds up. It costs you that many Hits at the end of each round, conscious or not, until it is stanched.
    16: >-
      Results from about 100 up kill after the number of rounds shown, unless the victim is healed first. The round of
      the blow does not count *(inferred)*.
    17: >-
      You have as many Hits as your Endurance skill's bonus. At 0 Hits you are unconscious. With more Hits below zero
      than your Constitution stat, you are dead.
    18: >-
      Light wounds heal in 1-5 days, medium ones in 3-25 days and severe ones in 7-45 days. Wounds are medium if you
      have lost more than a quarter of your Hits, or have bled 2 or more a round. They are severe if you have lost more
      than half, have bled 5 or more a round, or have a harmed organ. These thresholds are ours *(invented)*. Only days
      of rest count, and they need not come together. Hits come back evenly over those days, and penalties go on the
      last. A new wound means a new roll, and the longer time stands. A day of rest also ends stun and gives back all
      Power Points. Bleeding is stopped first, but rest does nothing for the dying *(invented)*.
  Armor:
    19: >-
      Armor and shields protect you only by adding to your DB. Soft leather adds 20, rigid leather 30, chain 40, plate
      and chain 50, and plate 60. A buckler adds 15, a target shield 20, a normal shield 25, a full shield 30 and a wall
      shield 40 *(inferred)*.
    20: >-
      Armor hampers skills that use Agility or Quickness, and the Armor skill eases that. The penalty runs from -20 to 0
      in soft leather, from -40 to -5 in rigid leather, from -60 to -10 in chain, from -80 to -15 in plate and chain,
      and from -100 to -20 in plate *(inferred)*. Your Armor skill's bonus cancels it point for point, as far as the
      better figure, and what is left lowers your OB too *(inferred)*.
    21: >-
      Armor makes every spell cost more Power Points. Plate adds 10. Soft leather adds 2, rigid leather 4, chain 6, and
      plate and chain 8 *(inferred)*.
