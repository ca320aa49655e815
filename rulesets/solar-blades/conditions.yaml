# yaml-language-server: $schema=../../schemas/part.schema.json
events: [d20_rolled]

conditions:
  upper_hand:
    about: A Positive Die on attacks against one foe, won with a critical.
    inputs: {against: combatant}
    stacking: stack           # so that a short spell never cuts a longer one; it is still one die
    triggers:
      fight_end: [{remove: upper_hand, from: self, quiet: true}]

  opening:
    about: A Positive Die on the next attack or test, from a foe's fumble.
    triggers:
      fight_end: [{remove: opening, from: self, quiet: true}]

  hindered:
    about: A Negative Die on every attack and test.
    stacking: stack
    triggers:
      fight_end: [{remove: hindered, from: self, quiet: true}]

  down:
    about: At 0 Vitality, with lethal damage to match full Vitality. The Overlord says what becomes of them.
    while: self.vitality <= 0 and self.lethal_damage >= self.max_vitality

  unconscious:
    about: At 0 Vitality, but with less lethal damage than full Vitality. They wake in an hour.
    while: self.vitality <= 0 and self.lethal_damage < self.max_vitality

  fled:
    about: Got away, and takes no more part in this fight.
    triggers:
      fight_start: [{remove: fled, from: self, quiet: true}]

  surrendered:
    about: Gave up, and takes no more part in this fight.
    triggers:
      fight_start: [{remove: surrendered, from: self, quiet: true}]

  in_play:
    about: Everyone has this. It clears what is left from the last fight.
    while: true
    quiet: true
    triggers:
      fight_start:
        - set: {self.initiative: null, self.place: null, self.unattended: false}
      fight_end:
        - set: {self.failure_counts_as: 0}
