# yaml-language-server: $schema=../../schemas/part.schema.json
events:
  - d20_to_roll:              # before an attack or a test: conditions add their Positive and Negative Dice
      inputs: {target: {type: combatant, optional: true}, positive_dice: int, negative_dice: int}
      outputs: [positive_dice, negative_dice]
  - d20_rolled
  - fumbled: {inputs: {target: combatant}}
  - critically_hit: {inputs: {by: combatant}}
  - about_to_be_harmed: {inputs: {damage: int}, outputs: [damage]}
  - harmed: {inputs: {damage: int}}

conditions:
  upper_hand:
    about: A Positive Die on attacks against one foe, won with a critical. Winning it twice still gives one die.
    inputs: {against: combatant}
    reads: "upper hand on {against}"
    lasts: fight
    stacking: stack           # so that a short spell never cuts a longer one
    explain: []
    triggers:
      d20_to_roll:
        - when: against == target and instance == [it for it in self.conditions.upper_hand if it.against == target][0]
          let: {positive_dice: positive_dice + 1}

  opening:
    about: A Positive Die on the next attack or test, from a foe's fumble.
    lasts: fight
    explain: []
    triggers:
      d20_to_roll: [{when: "instance == self.conditions.opening[0]", let: {positive_dice: positive_dice + 1}}]

  hindered:
    about: A Negative Die on every attack and test, from a critical or a fumble. Suffering it twice still gives one die.
    lasts: fight
    stacking: stack
    explain: []
    triggers:
      d20_to_roll: [{when: "instance == self.conditions.hindered[0]", let: {negative_dice: negative_dice + 1}}]

  down:
    about: At 0 Vitality, with lethal damage to match full Vitality. The Overlord says what becomes of them.
    while: self.vitality <= 0 and self.lethal_damage >= self.max_vitality

  unconscious:
    about: At 0 Vitality, but with less lethal damage than full Vitality. They wake in an hour.
    while: self.vitality <= 0 and self.lethal_damage < self.max_vitality

  dead:
    about: The Overlord has ruled them dead. No blow does this by itself, and no rest undoes it.
    basis: invented

  # These two are cleared when the next fight starts, so that the end of this one still shows who left it.
  fled:
    about: Got away, and takes no more part in this fight.
    triggers: {fight_start: [{remove: fled, from: self}]}

  surrendered:
    about: Gave up, and takes no more part in this fight.
    triggers: {fight_start: [{remove: surrendered, from: self}]}

  in_play:
    about: Everyone has this. It clears what is left from the last fight.
    while: true
    quiet: true
    triggers:
      fight_start: [{set: {self.initiative: null, self.place: null, self.unattended: false}}]
      fight_end: [{set: {self.failure_counts_as: 0}}]
