# yaml-language-server: $schema=../../schemas/part.schema.json
rules:
  Before the blows:
    1: >-
      A side is surprised 2 times in 6, and each of its foes then has one attack that it can't answer. A jaguar is
      surprised only 1 time in 6. Boots of Silence raise the other side's chance by 1.
    2: >-
      When anything else is in doubt, the referee names a chance in 6 and rolls a die.
    3: >-
      Each round, everyone rolls 1d6 for initiative and adds the main weapon's speed and any penalties. The lowest goes
      first, and those who tie act at the same instant. Claws and teeth have speed 1.
    4: >-
      A monster makes all its attacks on its own initiative. A character's second attack comes at the end of the round.
      With three attacks, the extra ones come halfway and at the end.
    5: >-
      From 7th level a mercenary has three attacks every two rounds: one in odd rounds, and two in even ones.
    6: >-
      After seeing a roll, you may pay hit points to change it. Each hit point moves the die one pip, as far as its best
      face, and more can then buy off a penalty *(inferred)*.
    7: >-
      A charge needs no initiative, because the longer weapon strikes first. For that round the charger is +2 to hit and
      2 worse on AC.
  The attack:
    8: >-
      To attack, roll 1d20 and add the weapon's bonus, anything for the situation, the weapon's modifier against that
      armor, and the target's AC. A total of 14 or less misses, 15-19 deals half damage, 20-24 hits, and 25 or more is a
      critical.
    9: >-
      Attacking from behind is +2 to hit, and so is leaping. A crossbow's short, medium and long ranges end at 60, 120
      and 180 feet *(inferred)*. A shot is -2 at medium range and -5 at long *(invented)*.
    10: >-
      Damage is the weapon's base dice plus the bonus. Only the base dice are ever halved or doubled, and the +1 of a
      2-7 belongs to them. Halves round down, and a hit never deals less than 0 *(invented)*.
    11: >-
      The base dice are doubled for a backstab, for a lance used from the saddle, and for a weapon set against a charge.
    12: >-
      A dagger in the off hand makes your AC 1 better, and attacks with its own bonus. Below 20 it only blocks. A hit
      wounds, and a critical brings an effect of its own.
    13: >-
      A ranseur makes your AC 1 better against shorter melee weapons. On a regular hit it may disarm the foe, if you
      choose *(inferred)*.
    14: >-
      When both of a jaguar's claws hit, it rakes with two more attacks.
    15: >-
      A natural 1 damages the weapon that you used, and no other. It is -1 to hit until it is repaired. A magic weapon
      is spared if you save against breath, adding its plus.
    16: >-
      A natural 20 makes the target's AC 1 worse, until the armor is repaired or the hide is healed.
    17: >-
      A mercenary gains +1 to hit for every 2 levels, and a monster +1 for each hit die. The bonus listed with a weapon
      already counts this.
    18: >-
      Unless they are given, the hit points of monsters and extras are rolled at their first wound, however slight
      *(invented)*. A guard has 1d6, and a monster 1d8 for each hit die *(inferred)*. Past 5th level a character gains
      no hit dice, but rolls an old one again at each level and keeps the better roll *(inferred)*.
  Criticals:
    19: >-
      A critical deals normal damage, and the attacker picks one of the weapon's own criticals or any combat effect. If
      none is picked, it is the weapon's first, or else Extra Damage. A missile can't snatch anything, or earn a free
      punch.
    20: >-
      Cleave takes the base dice at their highest, with no roll. Remain leaves the weapon in the wound, where it deals
      its lowest base dice in each later round, at the round's end *(inferred)*, until an action pulls it out. A dagger
      has Remain, Dual Wield and Stab, which adds 1d4 *(invented)*.
    21: >-
      Mercenaries, justiciars and spartans escape a combat effect by a save against breath, but have no save against a
      weapon's own critical *(inferred)*. To save, roll 15 or more on 1d20 plus half your level *(invented)*.
    22: >-
      To lose your next attack is to lose a round's whole action, with every claw and the off hand. It is this round's
      if you have not acted yet, and otherwise the next round's. An attack that is still to come may be spent as an
      action.
    23: >-
      Players may think up new combat effects, and the table keeps those that it likes.
  Wounds:
    24: >-
      A wound that leaves more than half of your hit points is called minor. Below half, the Jack is turned: your AC,
      attack rolls, damage (after any halving) and initiative are all 1 worse, at once and until you are healed.
    25: >-
      Below a quarter of your hit points *(inferred)*, the Queen takes the Jack's place. Everything is then 2 worse,
      saves included.
    26: >-
      At 0 hit points you are down. A non-player character who is outmatched checks morale, and surrenders unless 1d20
      plus half its level reaches 11 *(invented)*. Each day of rest heals 1 hit point, up to your maximum, and mends a
      hide. If you are down, you heal from 0, so one day has you up again *(invented)*.
