# yaml-language-server: $schema=../../schemas/part.schema.json
conditions:
  parrying:
    about: Has moved points from OB to DB until the round ends. Moving the whole OB earns a bonus to DB as well.
    inputs: {points: int, bonus: {type: int, default: 0}, for_one_round: {type: bool, default: false}}
    modifiers: {ob: -points, spell_ob: -points, db: points + bonus}
    reads: parrying {points}
    lasts: fight
    triggers:
      round_end: [{when: for_one_round, remove: parrying, from: self, quiet: true}]

  wounded:
    about: Suffers the penalties of all its wounds together. They count against everything, DB included.
    while: self.penalty < 0
    reads: wounded {self.penalty}
    modifiers: {ob: self.penalty, spell_ob: self.penalty, db: self.penalty}

  stunned:
    about: Misses one turn for each round of stun. Its DB is unchanged, and a parry already declared still stands.
    while: self.stun > 0 and not self.conditions.dead
    reads: stunned {self.stun}
    triggers:
      # Only a turn that began stunned or went unused counts, so a fumbler's own turn does not pay off its stun.
      turn_start: [{set: {self.missing_turn: true}}]
      turn_end:
        - {when: self.missing_turn or self.yet_to_act, change: {self.stun: -1}}
        - set: {self.missing_turn: false}
      # The unconscious get no turn at all, and that too is a turn missed.
      round_end: [{when: self.yet_to_act, change: {self.stun: -1}}]
      fight_end: [{set: {self.stun: 0}}]

  bleeding:
    about: Loses Hits at the end of every round, conscious or not, until the bleeding is stanched or healed.
    while: self.bleeding > 0 and not self.conditions.dead
    reads: bleeds {self.bleeding}
    triggers:
      round_end:
        - say: "{self} bleeds for {self.bleeding}."
        - {call: lose_hits, with: {who: self, damage: self.bleeding}}

  dying:
    about: Has a fatal wound, and dies when its rounds run out unless healed first. Stanching is not enough.
    stacking: stack
    # Where the referee applied it, there is no count to read, and it shows its name and its own duration.
    reads: DYING in {self.rounds_to_live} round{plural(self.rounds_to_live)}
    triggers:
      round_end:
        - if: self.rounds_to_live != null and instance == self.conditions.dying[0]
          then:
            - if: self.rounds_to_live > 0
              then: [{change: {self.rounds_to_live: -1}}]
              else:      # so that every death by a wound, even one that the referee timed, goes through `expired`
                - {apply: dying, to: self, until: time_runs_out, quiet: true}
                - {emit: time_runs_out, to: self}
      expired:
        - {when: not self.conditions.dead, say: "{self} dies of the wound."}
        - set: {self.succumbed: true}
        - {remove: dying, from: self, quiet: true}
    on_end: [{set: {self.rounds_to_live: null}}]

  unconscious:
    about: Is at 0 Hits or fewer, and out of the fight until healed to 1 or more.
    while: self.hits <= 0 and not self.conditions.dead

  dead:
    about: Has more Hits below zero than the Constitution stat, or had a fatal wound that was not healed in time.
    while: self.succumbed or -self.hits > self.constitution

  sitting_out:
    about: Held by the stunned while their initiative is rolled, so that no player is asked for that die.
    loses_turns: true
    quiet: true

  in_play:       # comes after `stunned`, which must read `yet_to_act` before this clears it
    about: Everyone has one turn in each round, which is either used or missed.
    while: true
    quiet: true
    triggers:
      round_start: [{set: {self.yet_to_act: true}}]
      turn_start: [{set: {self.yet_to_act: true}}]
      turn_end: [{set: {self.yet_to_act: false}}]
      fight_end: [{set: {self.yet_to_act: false}}]
