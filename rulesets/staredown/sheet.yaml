# yaml-language-server: $schema=../../schemas/part.schema.json
# What duels add to a character. The rest of the sheet is in host.yaml.
sheet:
  drawn: {type: bool, default: true, show: true, about: The weapon is in hand.}
  fast_draw: {type: bool, default: false, about: Draws and strikes in one motion at no penalty.}
  rounds_stared: {type: int, default: 0, min: 0, quiet: true, about: In the staredown now under way.}
  struck_true: {type: bool, default: false, quiet: true, about: Has rolled a critical whose damage is yet to be dealt.}
  holds_back_to:
    type: int
    optional: true
    min: 0
    about: The total bonus to hit that he lets others see, if he is hiding his skill.
  true_skill:
    type: int
    formula: self.base_to_hit + self.attribute_bonus + self.class_bonus
  shown_skill:
    type: int
    formula: self.true_skill if self.holds_back_to == null else min(self.holds_back_to, self.true_skill)
  newly_held_back:
    about: What he holds back that `holding_back` does not yet take off, since no such condition begins during a tie.
    type: int
    formula: 0 if self.conditions.holding_back else self.true_skill - self.shown_skill

  # Tactics, for when nobody chooses for him.
  duelist: {type: bool, default: true, about: Steps forward for his side when a fight opens with a duel.}
  patience: {type: int, default: 5, min: 0, about: Strikes after this many rounds of staring.}
  interferes_after:
    type: int
    optional: true
    min: 0
    about: Breaks into another's duel after this many rounds of staring. Without it, he only watches.
