# yaml-language-server: $schema=../../schemas/part.schema.json
events: [seen_fighting]

conditions:
  baffled:
    about: Failed to read this subject, and can't try again before seeing him fight.
    inputs: {subject: combatant}
    stacking: stack

  holding_back:
    about: Attacks with less than his true skill, so as to hide it.
    while: self.shown_skill < self.true_skill
    modifiers: {to_hit: self.shown_skill - self.true_skill}

  staring:
    about: In a staredown. Every round that ends raises the damage multiplier.
    inputs: {rival: combatant}
    triggers:
      round_end:
        - set:
            self.rounds_stared: self.rounds_stared + 1
      expired:
        - set:
            self.rounds_stared: 0

  blades_crossed:
    about: Has just traded first strikes. Next round the two stare again or fight on.
    inputs: {rival: combatant}
