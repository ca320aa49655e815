# yaml-language-server: $schema=../../schemas/part.schema.json
rules:
  Tests:
    1: >-
      To pass an Attribute Test, roll 1d20. It must be over the Difficulty, which is 0 unless stated, and no higher than
      the attribute.
    2: >-
      When an opponent has more Hit Dice (HD) than a character has levels, the difference is the Difficulty of that
      character's attacks on it. The opponent also adds the difference to its own rolls against that character.
    3: >-
      With a Positive Die, roll two d20 and keep the better outcome. With a Negative Die, keep the worse. Of two
      successes, the higher is the better *(inferred)*. A Positive Die and a Negative Die cancel each other
      *(invented)*.
  The procedure:
    4: >-
      Settle surprise first, and then initiative. Each round, everyone acts in order of initiative, and then the
      Overlord, who is the referee, takes stock.
    5: The Overlord rules whether a side has surprise, and often calls for a test to prevent it or to secure it.
    6: The side with surprise has a whole round to itself before anyone else acts.
    7: >-
      Then each character tests Agility, with no Difficulty, for initiative. Opponents never roll for this. The order
      holds until the fight ends *(inferred)*.
    8: >-
      That one roll is set against each opponent. A character who succeeds with a roll over the opponent's HD goes
      before it, and one who succeeds with any other roll goes after it.
    9: A character who fails goes after every opponent, unless the Overlord says otherwise.
    10: Among opponents, those with more HD go first.
    11: Within those limits, characters go in whatever order they like.
    12: >-
      In taking stock, the Overlord may end the fight with flight or surrender, and even a hopeless fight has a way to
      escape. When the program plays the fight, opponents who have lost half their number flee if 1d20 is over 10 plus
      their HD *(invented)*.
  Blows:
    13: >-
      A character's attack is an Attribute Test. A melee attack tests Physique, a shot tests Agility, and an unarmed
      attack tests either.
    14: An opponent hits if it rolls over the character's Agility on 1d20. The character makes no roll to defend.
    15: >-
      A character's attack that succeeds with a roll exactly equal to the attribute is a critical, and so is an
      opponent's natural 20. The attacker chooses one of three things: the weapon's full damage plus a damage roll;
      normal damage and a Positive Die against the target for 1d6 rounds; or normal damage and a Negative Die for the
      target for 1d6 rounds.
    16: >-
      A character's natural 20 on an attack is a fumble, and so is an opponent's natural 1. The attacker chooses one of
      three things: to deal the weapon's damage to themselves or an ally; to take a Negative Die for 1d6 rounds; or to
      give a Positive Die to a foe who is still fighting.
    17: >-
      Damage comes off Vitality. A character with no weapon makes unarmed blows, which deal 1d3 and may be lethal or
      not. A pistol deals 1d6, and a rifle or a two-handed axe deals 1d6+1. Other weapons deal what the table of weapons
      says, and an opponent's Vitality and damage go by its HD *(invented)*.
    18: >-
      Anyone at 0 Vitality is down. If the lethal damage that they have taken is less than their full Vitality, they are
      only unconscious, and wake in an hour. Each day of rest gives back Vitality equal to one's level plus 1, up to full
      Vitality. It heals those who are down too, unless the Overlord has ruled them dead *(invented)*.
