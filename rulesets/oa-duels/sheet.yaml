# yaml-language-server: $schema=../../schemas/part.schema.json
constants:
  unskilled_number: {value: 20, basis: inferred, about: What a base bonus of +0 needs to hit AC 0.}

tables:
  score_modifier:
    about: What an Intelligence or Wisdom score adds to reading an opponent.
    basis: invented
    rows:
      6 or less: -1
      7-14:       0
      15+:        1

sheet:
  wisdom: {type: int, min: 0, default: 10}

  # What the duel rules ask of a character, in this game's terms.
  base_to_hit:     {type: int, formula: "unskilled_number - self.class.attacks[self.level]"}
  attribute_bonus: {type: int, formula: self.strength_to_hit}
  class_bonus:     {type: int, formula: 0, about: Class is already counted in the attack tables.}
  insight:         {type: int, formula: "score_modifier[max(self.intelligence, self.wisdom)]"}

  fast_draw: {default: null, default_from: self.iaijutsu}
  duelist:
    default: null
    default_from: self.humanoid and self.weapon.kind == 'melee' and self.intent == 'attack' and self.honor > 0

conditions:
  holding_back:
    modifiers: {to_hit: null, to_hit_bonus: self.shown_skill - self.true_skill}
