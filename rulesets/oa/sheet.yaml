# yaml-language-server: $schema=../../schemas/part.schema.json
sheet:
  class:            {row_of: classes}
  level:            {type: int, min: 0, default: 1}
  ac:               {type: int, default: 10, show: true, about: Armor class; lower is better.}
  max_hp:           {type: int, min: 1}
  hp:               {type: int, default_from: self.max_hp, show: true}
  subdual:          {type: int, min: 0, default: 0, show: true, about: Subdual damage taken.}
  honor:            {type: int, default: 0, about: 0 or less is a creature without honor.}
  intelligence:     {type: int, min: 0, default: 10}
  player_character: {type: bool, default: false, about: Counts as one. The players need no such flag.}
  humanoid:         {type: bool, default: true, about: A human or a humanoid.}
  speaks:           {type: bool, default: true}

  weapon:           {row_of: weapons, about: The one in hand.}
  weapons:
    about: All that he carries. They are told apart by name, so two of a kind need names of their own.
    list_of: {row_of: weapons}
    default_from: "[self.weapon]"
  strength_to_hit:  {type: int, default: 0}
  strength_damage:  {type: int, default: 0}
  save_bonus:       {type: int, default: 0}
  iaijutsu:         {type: bool, default: false, about: Trained to draw and cut in one motion.}
  martial_arts:     {type: bool, default: false}
  horsemanship:     {type: bool, default: false}
  mounted:          {type: bool, default: false}
  pace:             {type: int, min: 0, max: 100, default: 0, about: The horse's speed in percent of its best.}

  intent:
    about: What he declares before initiative, unless a choice says otherwise.
    one_of: [attack, subdue, disarm, unhorse]
    default_from: "'subdue' if self.class.spares_life else 'attack'"

  ki_per_day:
    type: int
    formula: self.class.ki_power.daily_uses + self.class.ki_power.uses_per_level * self.level
  ki:
    about: Uses left today. They last from fight to fight, and `rest` restores them.
    type: int
    min: 0
    default_from: self.ki_per_day
    show: true

  # Conditions change these.
  to_hit_bonus:     {type: int, default: 0}
  initiative_bonus: {type: int, default: 0}

  # What the rules remember during one fight.
  starting_hp:
    about: Hit points as the fight began. Only house rules read it.
    type: int
    default_from: self.max_hp
    quiet: true
  declared:            {one_of: [nothing, attack, subdue, disarm, unhorse], default: nothing, quiet: true}
  initiative:          {type: int, default: 0, quiet: true, about: "This round, with his own modifier."}
  segments_lost:       {type: int, default: 0, quiet: true, about: To surprise.}
  crossed_weapons:     {type: bool, default: false, quiet: true, about: Has attacked or been attacked.}
  attacked_in_earnest: {type: bool, default: false, quiet: true, about: Has been attacked for normal damage.}
  grip_loosened:       {type: bool, default: false, quiet: true, about: One hand is off a two-handed weapon.}
  in_fight:            {type: bool, default: false, quiet: true, about: A fight is under way.}
  falling:             {type: bool, default: false, quiet: true, about: Unhorsed this round while tied and yet to act.}

  has_quit:
    about: Has surrendered or left. One who does so by choice in a tie is not out until his turn is over.
    type: bool
    formula: len(self.conditions.surrendered) + len(self.conditions.retreated) > 0
  in_saddle:
    about: Acts as a rider. One who is unhorsed in a tie still does, until his turn is over.
    type: bool
    formula: self.mounted or (self.falling and not self.conditions.thrown)
  can_be_subdued:
    type: bool
    formula: >-
      minds[self.intelligence] == 'ordinary' and not is_player_character(self) and not self.attacked_in_earnest
  usual_damage:
    about: The middle of what his blows deal.
    type: int
    formula: (lowest(self.weapon.damage) + highest(self.weapon.damage)) // 2 + self.strength_damage + self.weapon.magic
  being_subdued: {type: bool, formula: self.subdual > 0 and self.can_be_subdued}
  may_surrender:
    about: Can't be forced to, but may choose to.
    type: bool
    formula: is_player_character(self) or (minds[self.intelligence] == 'genius' and not self.attacked_in_earnest)
