# yaml-language-server: $schema=../../schemas/part.schema.json
events: [seen_fighting]

conditions:
  baffled:
    about: Has failed to read an opponent, and can't try again before seeing that opponent fight.
    inputs: {subject: combatant}
    stacking: stack
    reads: baffled by {subject}

  holding_back:
    about: Attacks with less than his true skill, so as to hide it.
    while: self.shown_skill < self.true_skill
    modifiers: {to_hit: self.shown_skill - self.true_skill}
    reads: holds back to +{self.shown_skill}

  staring:
    about: In a staredown with a rival. Every round of it raises the damage multiplier of the first strike, for both.
    inputs: {rival: combatant}
    lasts: fight
    reads: stares at {rival}, x{stare_multiplier[self.rounds_stared]}
    triggers:
      round_end: [{change: {self.rounds_stared: 1}}]
    on_end: [{set: {self.rounds_stared: 0}}]

  blades_crossed:
    about: Has just traded first strikes with a rival. Next round the two stare again or fight on.
    inputs: {rival: combatant}
    lasts: fight
    reads: crossed blades with {rival}
