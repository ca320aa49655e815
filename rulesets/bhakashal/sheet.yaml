# yaml-language-server: $schema=../../schemas/part.schema.json
sheet:
  class: {row_of: classes, default: extra}
  level: {type: int, default: 0, min: 0, about: A monster's level is its hit dice}
  listed_level: {type: int, default_from: self.level, about: The level that the weapons' listed bonuses already count}
  player: {type: bool, default: false, about: "Never checks morale. The players need no such flag."}
  max_hp: {type: int, optional: true, min: 1, about: Left out if it is to be rolled at the first wound}
  hp: {type: int, optional: true, default_from: self.max_hp, show: true}
  ac: {type: int, default: 10, show: true, about: Lower is better. Leave out what a dagger or ranseur adds}
  armor: {one_of: [metal, leather, no_armor], default: no_armor}
  size: {one_of: [small, medium, large], default: medium}
  move: {type: int, default: 12}
  mounted: {type: bool, default: false}
  surprised_on: {type: int, default: 2, about: The chance in 6 of being surprised}
  stealth: {type: int, default: 0, about: Added to the foes' chance of being surprised}
  attacks:
    type: number
    about: Attacks a round, such as 1, 3/2 or 2
    default_from: 3 / 2 if self.class.three_for_two != null and self.level >= self.class.three_for_two else 1

  weapons: {list_of: {row_of: weapons}, default: [unarmed], about: All that are carried. The first is in the main hand}
  off_hand: {row_of: weapons, optional: true, about: Which of them is in the other hand}
  belongings: {list_of: text, default: [], about: Small things that a foe could snatch}

  # Tactics
  opening: {one_of: [attack, charge, leap], default: attack, about: How this one goes into the first round}
  spends_on:
    about: The rolls after which this one is asked whether to spend hit points
    list_of: {one_of: [initiative, attack, damage, save]}
    default_from: "['initiative'] if self.class.kind == 'character' else []"

  # Conditions change these.
  to_hit: {type: int, default: 0, about: Added to this one's attack rolls}
  to_be_hit: {type: int, default: 0, about: Added to attack rolls against this one}
  to_damage: {type: int, default: 0, about: Added to damage after any halving}
  to_initiative: {type: int, default: 0, about: Added to initiative. More is slower}
  to_save: {type: int, default: 0, about: Added to saves and morale}
  keeps_guard: {type: bool, default: true, quiet: true, about: A parry or an off-hand weapon improves AC}
  deals_half: {type: bool, default: false, quiet: true, about: This one's base dice are halved}
  in_the_way: {type: combatant, optional: true, quiet: true, about: Who takes this one's next attack}

  # Book-keeping
  segment: {type: int, default: 0, quiet: true, about: This round's initiative}
  snatched: {list_of: {row_of: weapons}, default: [], quiet: true, about: Weapons whose listed bonus was another's}
  weapon_order: {list_of: {row_of: weapons}, default: [], quiet: true, about: Where lost weapons go when they return}
  hurt_limbs: {list_of: text, default: [], quiet: true, about: Those hurt in this fight. They may have mended}

  down: {type: bool, formula: self.hp != null and self.hp <= 0}
  main_weapon: {row_of: weapons, formula: "self.weapons[0] if self.weapons else weapons['unarmed']", show: true}
  second_weapon:
    about: Those of the off hand's kind that are left, if the main weapon leaves a hand free. Its namesakes come first
    list_of: {row_of: weapons}
    formula: >-
      [] if self.off_hand == null or self.main_weapon.hands == 2
      else spares_like(self.off_hand, self.weapons - [self.main_weapon])
  stuck_weapons:
    about: Those that are jammed or on the ground
    list_of: {row_of: weapons}
    formula: >-
      with_twins(self, [it.weapon for it in self.conditions.jammed] + [it.weapon for it in self.conditions.disarmed])
      if self.conditions.jammed or self.conditions.disarmed else []
