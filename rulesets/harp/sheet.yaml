# yaml-language-server: $schema=../../schemas/part.schema.json
sheet:
  strength:  {type: int, default: 0, about: "The stat's bonus, such as +6."}
  agility:   {type: int, default: 0, about: The stat's bonus.}
  quickness: {type: int, default: 0, about: The stat's bonus.}
  insight:   {type: int, default: 0, about: The stat's bonus.}
  constitution: {type: int, min: 0, default: 50, about: "The stat itself, not its bonus."}

  endurance: {type: int, min: 1, default: 50, about: The Endurance skill's whole bonus.}
  max_hits: {type: int, min: 1, default_from: self.endurance}
  hits: {type: int, default_from: self.max_hits, show: true}

  weapon: {row_of: weapons, default: fist}
  ranks: {type: int, min: 0, default: 0, about: Ranks in the skill for that weapon.}
  weapon_skill:
    type: int
    formula: >-
      skill_ranks[self.ranks].base
      + skill_ranks[self.ranks].each * (self.ranks - skill_ranks[self.ranks].beyond)

  armor: {row_of: armors, default: none}
  shield: {row_of: shields, default: none}
  armor_skill: {type: int, default: 0, about: The Armor skill's whole bonus.}
  armor_penalty:
    type: int
    formula: clamp(self.armor.worst + self.armor_skill, self.armor.worst, self.armor.best)
    about: To skills that use Agility or Quickness.
  heavy_load: {type: bool, default: false}

  ob:
    type: int
    default_from: >-
      self.weapon_skill + self.strength + self.agility + (self.armor_penalty if armor_hampers_weapons else 0)
    show: true
    about: Offensive Bonus. Enter it unhurt; wounds and a parry are counted in when it is read.
  db:
    type: int
    default_from: db_per_quickness * self.quickness + self.armor.db + self.shield.db
    show: true
    about: Defensive Bonus. Enter it unhurt; wounds and a parry are counted in when it is read.

  spells: {list_of: {row_of: spells}, default: []}
  spell_ob: {type: int, default: 0, about: Offensive Bonus with a bolt.}
  power_points: {type: int, min: 0, default: 0}
  max_power_points: {type: int, min: 0, default_from: self.power_points, about: What a day of rest brings them back to.}

  stun: {type: int, min: 0, default: 0, about: Rounds still to be missed.}
  bleeding: {type: int, min: 0, default: 0, about: Hits lost at the end of every round.}
  penalty: {type: int, max: 0, default: 0, about: All the wounds' penalties together.}
  worst_bleeding: {type: int, min: 0, default: 0, quiet: true, about: A stanched wound is no quicker to heal.}
  organs_harmed: {type: bool, default: false, quiet: true}
  days_to_heal: {type: int, min: 0, default: 0, quiet: true, about: "Days of rest still needed, once they are rolled."}
  rested_to: {type: int, optional: true, quiet: true, about: Its Hits after the last rest. A new wound clears this.}
  rounds_to_live: {type: int, min: 0, optional: true, quiet: true, about: "While dying, the rounds left after this one."}
  succumbed: {type: bool, default: false, quiet: true, about: A fatal wound has run its course.}

  usual_parry: {type: int, min: 0, default: 0, about: The points of OB that it parries with unless told otherwise.}
  plan:
    one_of: [attack, defend, reload, cast, heal, stanch, wait]
    default: wait
    quiet: true
    about: What it declared for this round.
  reload_left: {type: int, min: 0, default: 0, about: Rounds of reloading before the next shot.}
  missing_turn: {type: bool, default: false, quiet: true, about: It began this turn stunned.}
  yet_to_act: {type: bool, default: false, quiet: true, about: Its turn in this round is still unused.}
