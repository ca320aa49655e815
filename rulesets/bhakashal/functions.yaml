# yaml-language-server: $schema=../../schemas/part.schema.json
functions:
  has_its_turn:
    about: The stunned still begin their turn, but lose its attack.
    inputs: {who: combatant}
    is: not who.conditions.stunned

  # Weapons
  with_article:
    inputs: {weapon: {row_of: weapons}}
    is: ('an ' if weapon.name in takes_an else 'a ') + weapon.name
  times_damaged:
    inputs: &held {who: combatant, weapon: {row_of: weapons}}
    is: len([flaw for flaw in who.conditions.damaged_weapon if flaw.weapon == weapon])
  has_twin:
    about: It is one of several that are just the same, counting any that are lost for now.
    inputs: *held
    is: weapon in who.weapons and (count(who.weapons, weapon) > 1 or count(who.weapon_order, weapon) > 1)
  are_twins:
    about: Only a mark tells them apart.
    inputs: {one: {row_of: weapons}, other: {row_of: weapons}}
    is: >-
      one.mark != other.mark and one.name == other.name and one.plus == other.plus
      and one.to_hit == other.to_hit and one.damage_bonus == other.damage_bonus
  with_twins:
    inputs: {who: combatant, some: {list_of: {row_of: weapons}}}
    is: some + [weapon for weapon in who.weapons if any([are_twins(weapon, one) for one in some])]
  spares_like:
    about: Those of the same kind. Any that have the same name come first.
    inputs: {weapon: {row_of: weapons}, among: {list_of: {row_of: weapons}}}
    is: sorted(spare in [it for it in among if it.key == weapon.key] by 0 if spare.name == weapon.name else 1)
  off_hand_twin:
    about: The off hand's own weapon, if the one named is its twin in the main hand.
    inputs: *held
    is: >-
      who.second_weapon[0] if who.second_weapon and weapon not in who.second_weapon
      and are_twins(weapon, who.second_weapon[0]) else weapon
  places_of:
    inputs: {weapon: {row_of: weapons}, among: {list_of: {row_of: weapons}}}
    is: "[place for place in range(len(among)) if among[place] == weapon]"
  unused_mark:
    inputs: {who: combatant}
    is: max([weapon.mark for weapon in who.weapons + who.weapon_order]) + 1
  striking_weapons:
    about: Every claw and tooth, or else the main weapon.
    inputs: &one {who: combatant}
    is: "[it for it in who.weapons if it.kind == 'natural'] if who.main_weapon.kind == 'natural' else [who.main_weapon]"
  may_follow:
    about: What it follows, as a rake follows claws, has hit every time.
    inputs: {who: combatant, weapon: {row_of: weapons}, hits: {list_of: {row_of: weapons}}}
    is: any([count(hits, it) == it.times for it in who.weapons if it.key == weapon.follows])

  # The attack
  armed_with:
    inputs: {weapon: {row_of: weapons}, off_hand: bool}
    is: ('unarmed' if weapon.name == 'unarmed' else 'with ' + with_article(weapon))
      + (' in the off hand' if off_hand else '')
  to_hit_with:
    about: The listed bonus and any levels gained since. With none listed, or a foe's weapon, it is level and plus.
    inputs: *held
    is: >-
      level_bonus(who, who.level) + weapon.plus if weapon.to_hit == null or weapon in who.snatched
      else weapon.to_hit if who.level == who.listed_level
      else weapon.to_hit + level_bonus(who, who.level) - level_bonus(who, who.listed_level)
  level_bonus:
    inputs: {who: combatant, level: int}
    is: 0 if level == 0 else floor(level * who.class.hit_per_level)
  damage_with:
    inputs: *held
    is: weapon.plus if weapon in who.snatched else weapon.damage_bonus
  is_set:
    about: The weapon can be set against a charge, and this foe is charging its holder.
    inputs: {who: combatant, weapon: {row_of: weapons}, foe: combatant}
    is: >-
      weapon.in_a_charge == 'set' and not who.conditions.charging
      and any([charge.target == who for charge in foe.conditions.charging])
  is_set_up_for:
    inputs: {who: combatant, foe: combatant}
    is: any([it.by.side == who.side and it.by != who for it in foe.conditions.set_up])
  parries:
    about: The held weapon is ready, and outreaches the one that comes at it.
    inputs: {who: combatant, held: {row_of: weapons}, weapon: {row_of: weapons}}
    is: weapon.kind != 'missile' and weapon.length < held.length and held not in who.stuck_weapons
  range_band:
    inputs: {weapon: {row_of: weapons}, feet: int}
    is: >-
      ['short', 'medium', 'long', 'too far'][min(len([end for end in weapon.ranges if feet > end * feet_per_range]), 3)]
  range_modifier:
    inputs: {weapon: {row_of: weapons}, feet: int}
    is: range_penalty[range_band(weapon, feet)] if feet > 0 and weapon.ranges else 0
  penalty:
    about: What a modifier costs, if anything.
    inputs: {modifier: int}
    is: max(0 - modifier, 0)
  criticals_of:
    about: The weapon's own, and then each combat effect that it can have.
    inputs: {weapon: {row_of: weapons}}
    is: >-
      [row.key for row in weapon.criticals]
      + ([row.key for row in combat_effects if not row.by_hand] if weapon.kind == 'missile'
         else [row.key for row in combat_effects])
  halved:
    inputs: {base: int}
    is: (base + 1) // 2 if base % 2 == 1 and halves_round_up else base // 2
  if_minor:
    inputs: *one
    is: (' It is a minor wound.' if who.hp * 2 > who.max_hp else '')
  hit_dice:
    inputs: *one
    is: >-
      hit_die[who.class.kind] if who.level <= 1
      else sum([hit_die[who.class.kind] for level in range(who.level)
                if level < last_hit_die or who.class.kind != 'character'])
  was_hurt:
    about: That limb has been hurt in this fight.
    inputs: {who: combatant, limb: text}
    is: >-
      limb in who.hurt_limbs or limb in [hurt.limb for hurt in who.conditions.hurt_arm]
      or limb in [hurt.limb for hurt in who.conditions.hurt_leg]

  # Who is where
  surprised_foes:
    inputs: *one
    is: "[foe for foe in foes(who) if foe.conditions.surprised]"
  standing_foes:
    inputs: *one
    is: "[foe for foe in foes(who) if not foe.down]"
  can_charge:
    inputs: *one
    is: can_act(who) and who.move > 0 and not who.conditions.knocked_down and not who.conditions.stunned
  met_in_charge:
    about: Those whom this one is charging, and then those who are charging it.
    inputs: {who: combatant, among: {list_of: combatant}}
    is: >-
      ([it.target for it in who.conditions.charging if it.target in among] if who.conditions.charging else [])
      + [foe for foe in among if foe.conditions.charging and who in [it.target for it in foe.conditions.charging]]
  bystanders:
    inputs: {attacker: combatant, target: combatant}
    is: allies(target) + (foes(target) - [attacker])
  pursuers:
    about: The foes who could strike at one who breaks off.
    inputs: *one
    is: >-
      [foe for foe in foes(who) if can_act(foe) and foe.main_weapon not in foe.stuck_weapons
       and not foe.conditions.stunned and not foe.conditions.surprised
       and not any([push.by == who for push in foe.conditions.knocked_back])]
  attacks_this_round:
    inputs: *one
    is: floor(who.attacks * this_round) - floor(who.attacks * (this_round - 1))
