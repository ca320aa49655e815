# yaml-language-server: $schema=../../schemas/part.schema.json
events: [damage_rolled, save_rolled]

conditions:
  disarmed:
    about: His weapon is on the ground. He can't use it until he spends a round picking it up.
    triggers:
      fight_end: [{remove: disarmed, from: self, when: not self.conditions.surrendered}]

  recovering_weapon:
    about: He is picking up his weapon, and makes no attack this round.
    lasts: fight

  surrendered:
    about: He is a captive, and takes no part in any fight until he escapes or is set free.

  sworn:
    about: He gave his captors an oath and will keep it. Only the referee knows this.

  vengeful:
    about: He gave his captors a false oath, and seeks revenge. Only the referee knows this.

  retreated:
    about: He has left this fight, and takes no more part in it.
    triggers:
      fight_start: [{remove: retreated, from: self}]

  shaken:
    about: He lost a psychic duel and attacked anyway. His nerve is gone for the whole battle.
    modifiers: {initiative_bonus: -1, to_hit_bonus: -1, save_bonus: -1}
    lasts: fight

  thrown:
    about: He has fallen from the saddle. In a tie, he still acts as a rider before he lands.
    quiet: true
    triggers:
      round_end: &landed
        - set: {self.falling: false}
        - {remove: thrown, from: self}
      fight_end: *landed

  one_handed:
    about: A disarming has knocked one hand off his two-handed weapon, until the round ends.
    while: self.grip_loosened
    quiet: true
    triggers:
      round_end:
        - set: {self.grip_loosened: false}
        - say: "{self} has both hands on the {self.weapon} again."

  book_keeping:
    about: Everyone has this. It clears what lasts for only a fight.
    while: true
    quiet: true
    triggers:
      fight_start:
        - set:
            self.in_fight: true
            self.starting_hp: self.hp
            self.crossed_weapons: false
            self.attacked_in_earnest: false
      fight_end:
        - set:
            self.subdual: self.subdual if self.conditions.surrendered else 0
            self.in_fight: false
            self.starting_hp: self.max_hp
            self.declared: ('nothing')
            self.initiative: 0
            self.segments_lost: 0
            self.crossed_weapons: false
            self.attacked_in_earnest: false
            self.grip_loosened: false
