# yaml-language-server: $schema=../../schemas/part.schema.json
conditions:
  parrying:
    about: Points moved from OB to DB until the round ends.
    inputs: {points: int, bonus: {type: int, default: 0}}
    modifiers: {ob: -points, spell_ob: -points, db: points + bonus}
    triggers:
      fight_end:
        - {remove: parrying, from: self, quiet: true}

  wounded:
    about: The wounds' penalties count against everything, DB too.
    while: self.penalty < 0
    modifiers: {ob: self.penalty, spell_ob: self.penalty, db: self.penalty}

  stunned:
    about: Misses a turn for each round of `stun`. DB is unchanged.
    while: self.stun > 0 and not self.conditions.dead
    triggers:
      # Only a turn that began stunned or went unused counts, so a fumbler's own turn does not pay off its stun.
      turn_start:
        - set: {self.missing_turn: true}
      turn_end:
        - when: self.missing_turn or self.yet_to_act
          set: {self.missing_turn: false, self.stun: self.stun - 1}
      # The unconscious get no turn at all, and that too is a turn missed.
      round_end:
        - when: self.yet_to_act
          set: {self.stun: self.stun - 1}
      fight_end:
        - {set: {self.stun: 0}, quiet: true}

  bleeding:
    about: Loses Hits at the end of every round until stanched, awake or not.
    while: self.bleeding > 0 and not self.conditions.dead
    triggers:
      round_end:
        - say: "{self} bleeds for {self.bleeding}"
        - set: {self.hits: self.hits - self.bleeding}
          quiet: true

  dying:
    about: A fatal wound, which kills when its rounds run out unless the victim is healed.
    stacking: stack
    triggers:
      expired:
        - when: not self.conditions.dead
          say: "{self} dies of the wound"
        - set: {self.succumbed: true}

  unconscious:
    about: At 0 Hits or fewer.
    while: self.hits <= 0 and not self.conditions.dead

  dead:
    about: More Hits below zero than the Constitution stat, or a fatal wound that was not healed in time.
    while: self.succumbed or -self.hits > self.constitution

  in_play:
    about: Everyone has this. It keeps `yet_to_act`, and is declared after `stunned`, which reads that first.
    while: true
    quiet: true
    triggers:
      round_start: [{set: {self.yet_to_act: true}}]
      turn_start: [{set: {self.yet_to_act: true}}]
      turn_end: [{set: {self.yet_to_act: false}}]
      fight_end: [{set: {self.yet_to_act: false}}]
