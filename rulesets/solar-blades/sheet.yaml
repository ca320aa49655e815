# yaml-language-server: $schema=../../schemas/part.schema.json
sheet:
  hd: {type: int, default: 0, min: 0, show: true, about: "An opponent's Hit Dice. A character has 0."}
  is_opponent: {type: bool, formula: self.hd > 0}
  level: {type: int, min: 0, default_from: "max(1, self.hd)", about: "An opponent's HD serve as its level."}

  physique:  {type: int, min: 1, default_from: ordinary_attribute}
  agility:   {type: int, min: 1, default_from: ordinary_attribute}
  intellect: {type: int, min: 1, default_from: ordinary_attribute}
  willpower: {type: int, min: 1, default_from: ordinary_attribute}

  max_vitality:
    type: int
    min: 1
    default_from: self.hd * vitality_per_hd if self.is_opponent else ordinary_vitality
    about: Full Vitality.
  vitality: {type: int, min: 0, default_from: self.max_vitality, show: true}
  nonlethal_damage: {type: int, min: 0, default: 0, about: How much of the lost Vitality went to non-lethal blows.}
  lethal_damage: {type: int, formula: "max(0, self.max_vitality - self.vitality - self.nonlethal_damage)"}

  weapon:
    row_of: weapons
    optional: true
    default_from: null if self.is_opponent else weapons['unarmed']
    about: An opponent with no weapon deals damage by its HD. A character with none is unarmed.
  pulls_punches: {type: bool, default: false, about: Makes unarmed blows non-lethal unless the attack says otherwise.}
  fearless: {type: bool, default: false, about: An opponent who never rolls to flee.}

  initiative:
    type: int
    optional: true
    show: true
    quiet: true
    about: A character's Agility roll for this fight, or 0 for a failure.
  failure_counts_as:
    type: int
    default: 0
    min: 0
    quiet: true
    about: The Overlord's ruling for this fight. At 3, a failed Agility test still acts before opponents of 1 or 2 HD.
  # The half puts an opponent ahead of a roll that equals its HD, and behind any higher roll.
  pace:
    type: number
    formula: self.hd + 0.5 if self.is_opponent else (0 if self.initiative == null else self.initiative)
    about: Higher acts sooner.
  place: {type: int, optional: true, quiet: true, about: Place in the order of every round. 1 is first.}
  unattended: {type: bool, default: false, quiet: true, about: The program played this combatant's turn this round.}
