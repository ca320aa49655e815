# yaml-language-server: $schema=../../schemas/part.schema.json
events: [damage_rolled, save_rolled]

conditions:
  disarmed:
    about: His weapon is on the ground until he spends a round on `recover_weapon`.
    triggers:
      fight_end:
        - {remove: disarmed, from: self, when: not self.conditions.surrendered, quiet: true}

  recovering_weapon:
    about: Picking a weapon up takes the round.
    triggers:
      fight_end:
        - {remove: recovering_weapon, from: self, quiet: true}

  surrendered:
    about: A captive, out of this fight and any other until `escape` or `release`.

  sworn:
    about: Gave an oath and will keep it. For the referee's eyes.

  vengeful:
    about: Gave a false oath and seeks revenge. For the referee's eyes.

  retreated:
    about: Has left this fight.
    triggers:
      fight_start:
        - {remove: retreated, from: self, quiet: true}

  shaken:
    about: Lost a psychic duel and attacked anyway. It lasts for the whole battle.
    modifiers: {initiative_bonus: -1, to_hit_bonus: -1, save_bonus: -1}
    triggers:
      fight_end:
        - {remove: shaken, from: self, quiet: true}

  thrown:
    about: A fall from the saddle. A tie holds it back, and until it lands the rider is only `falling`.
    quiet: true
    triggers:
      round_end: &landed
        - {set: {self.falling: false}, quiet: true}
        - {remove: thrown, from: self}
      fight_end: *landed

  book_keeping:
    about: Everyone has this. It clears what lasts for only a round or a fight.
    while: true
    quiet: true
    triggers:
      fight_start:
        - quiet: true
          set:
            self.in_fight: true
            self.starting_hp: self.hp
            self.crossed_weapons: false
            self.attacked_in_earnest: false
      round_end:
        - if: self.grip_loosened
          then:
            - set: {self.grip_loosened: false}
            - say: "{self} has both hands on the {self.weapon} again"
      fight_end:
        - quiet: true
          set:
            self.subdual: self.subdual if self.conditions.surrendered else 0
            self.in_fight: false
            self.starting_hp: self.max_hp
            self.declared: ('nothing')
            self.initiative: 0
            self.segments_lost: 0
            self.crossed_weapons: false
            self.attacked_in_earnest: false
            self.grip_loosened: false
