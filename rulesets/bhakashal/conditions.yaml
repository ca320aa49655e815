# yaml-language-server: $schema=../../schemas/part.schema.json
events: [attack_made, attacked, initiative_rolled, day_passed, weapon_snatched]

conditions:
  # Declared before the Queen, so that it hurts before morale is checked.
  impaled:
    about: A weapon is in the wound. It hurts at the end of each later round, until an action pulls it out.
    basis: inferred
    inputs:
      weapon: {row_of: weapons}
      rate: {type: int, default_from: lowest(weapon.dice), about: Damage a round}
      since: {type: int, default: 0, about: The round in which it went in}
      owner: {type: combatant, optional: true, about: Who gets it back when it is pulled out or the fight ends}
      off_hand: {type: bool, default: false, about: It came from the off hand}
    stacking: stack
    triggers:
      round_end:
        - if: this_round > since and not is_out(self)
          then:
            - say: "The {weapon} wound costs {self} {rate} more."
            - {call: wound, with: {who: self, damage: rate}}
      fight_end:
        - when: owner != null and weapon.kind == 'melee'
          call: gain_weapon
          with: {who: owner}
          pass: [weapon, off_hand]
        - {remove: impaled, from: self, only: instance, quiet: true}

  # Wounds
  jack:
    about: Below half hit points, 1 worse on AC, to hit, damage and initiative.
    while: self.hp != null and self.max_hp != null and self.hp * 2 < self.max_hp and not self.conditions.queen
    modifiers: {ac: 1, to_hit: -1, to_damage: -1, to_initiative: 1}
  queen:
    about: Below a quarter of hit points, 2 worse on everything, in the Jack's place.
    basis: inferred
    while: self.hp != null and self.max_hp != null and self.hp * 4 < self.max_hp
    modifiers: {ac: 2, to_hit: -2, to_damage: -2, to_initiative: 2, to_save: -2}
    triggers:
      round_end:
        - id: outmatched
          when: not self.player and not is_out(self) and any([not foe.conditions.queen for foe in foes(self)])
          call: morale
          with: {who: self}
  surrendered:
    about: Has given up, and is out of the fight.
    triggers: {fight_start: [{remove: surrendered, from: self, quiet: true}]}
  withdrawn:
    about: Has broken off, and is out of the fight.
    triggers: {fight_start: [{remove: withdrawn, from: self, quiet: true}]}

  # Surprise and charges
  surprised:
    about: Does nothing in the surprise round.
  about_to_charge:
    about: Will charge when the next round begins.
    inputs: {target: combatant}
    triggers: {fight_end: [{remove: about_to_charge, from: self, quiet: true}]}
  charging:
    about: +2 to hit and AC 2 worse, for the round.
    inputs: {target: {type: combatant, optional: true}}
    modifiers: {to_hit: 2, ac: 2}
    triggers: {fight_end: [{remove: charging, from: self, quiet: true}]}

  # Natural 1 and 20
  damaged_weapon:
    about: That weapon is -1 to hit until repaired.
    inputs: {weapon: {row_of: weapons, default_from: self.main_weapon}}
    stacking: stack
  damaged_armor:
    about: AC 1 worse until the armor is repaired, or the hide healed.
    stacking: stack
    modifiers: {ac: 1}

  # Combat effects
  jammed:
    about: The weapon is stuck until an action frees it, and attackers have +2.
    inputs: {weapon: {row_of: weapons, default_from: self.main_weapon}}
    modifiers: {to_be_hit: 2}
    triggers: {fight_end: [{remove: jammed, from: self, quiet: true}]}
  disarmed:
    about: The weapon is on the ground until an action gets it back.
    inputs: {weapon: {row_of: weapons, default_from: self.main_weapon}}
    triggers: {fight_end: [{remove: disarmed, from: self, quiet: true}]}
  hurt_arm:
    about: -2 to hit.
    inputs: {limb: {type: text, default: arm}}
    stacking: stack
    modifiers: {to_hit: -2}
    triggers: {fight_end: [{remove: hurt_arm, from: self, quiet: true}]}
  hurt_leg:
    about: -3 movement.
    inputs: {limb: {type: text, default: leg}}
    stacking: stack
    modifiers: {move: -3}
    triggers: {fight_end: [{remove: hurt_leg, from: self, quiet: true}]}
  broken_arm:
    about: No fighting for a month.
  broken_leg:
    about: No walking for a month, and so no charging, leaping or breaking off.
    overrides: {move: 0}
  knocked_down:
    about: -2 to hit and AC 2 worse, until an action is spent standing.
    modifiers: {to_hit: -2, ac: 2}
    triggers: {fight_end: [{remove: knocked_down, from: self, quiet: true}]}
  off_balance:
    about: Slower on the next initiative.
    inputs: {by: int}
    stacking: stack
    modifiers: {to_initiative: by}
    triggers: {fight_end: [{remove: off_balance, from: self, quiet: true}]}
  knocked_back:
    about: Has no parting attack on the one who did it.
    inputs: {by: combatant}
    stacking: stack
    triggers: {fight_end: [{remove: knocked_back, from: self, quiet: true}]}
  hurt_back:
    about: AC 4 worse.
    modifiers: {ac: 4}
    triggers: {fight_end: [{remove: hurt_back, from: self, quiet: true}]}
  blinded:
    about: -4 to hit.
    modifiers: {to_hit: -4}
    triggers: {fight_end: [{remove: blinded, from: self, quiet: true}]}
  winded:
    about: Deals half damage.
    triggers: {fight_end: [{remove: winded, from: self, quiet: true}]}
  stunned:
    about: Loses a round's whole action.
    triggers:
      turn_start:
        - about: One who has acted spends this later attack in place of the next round's action.
          if: self.conditions.has_acted and self.conditions.several_attacks
          quiet: true
          then: [{remove: has_acted, from: self}, {remove: several_attacks, from: self}]
      turn_end:
        - about: A turn that was already used is not the one that is lost, and a round of several is lost whole.
          if: self.conditions.has_acted
          quiet: true
          then: [{apply: stunned, to: self, until: turn_end}]
          else: [{when: self.conditions.several_attacks, apply: stunned, to: self, rounds: 0}]
      fight_end: [{remove: stunned, from: self, quiet: true}]
  reeling:
    about: AC 10, whatever is worn or held.
    overrides: {ac: 10}
    triggers: {fight_end: [{remove: reeling, from: self, quiet: true}]}
  set_up:
    about: The next attack by an ally of the one who did it has +4.
    inputs: {by: combatant}
    triggers: {fight_end: [{remove: set_up, from: self, quiet: true}]}
  obstructed:
    about: Someone has been pushed into the way of this one's next attack, and takes it.
    inputs: {by: combatant}
    triggers: {fight_end: [{remove: obstructed, from: self, quiet: true}]}

  # Book-keeping
  fresh_start:
    about: What is noted during a fight holds for that fight only.
    while: true
    quiet: true
    triggers:
      fight_start: [{set: {self.hurt_limbs: [], self.weapon_order: []}}]
      fight_end: [{set: {self.hurt_limbs: []}}]
  losing_weapon:
    about: A snatched weapon changes hands at once. In a tie this waits, so that its holder still strikes with it.
    quiet: true
    inputs: {weapon: {row_of: weapons}, by: combatant}
    triggers:
      weapon_snatched: &hand_over
        - if: weapon in self.weapons
          then:
            - set: {self.snatched: "self.snatched - [weapon]"}
            - {call: lose_weapon, with: {who: self}, pass: [weapon]}
            - {call: gain_weapon, with: {who: by}, pass: [weapon]}
        - {remove: losing_weapon, from: self}
      turn_start: *hand_over
      round_end: *hand_over
      fight_end: *hand_over
  has_acted:
    about: Has attacked or spent an action in this round.
    quiet: true
    triggers: {fight_end: [{remove: has_acted, from: self}]}
  several_attacks:
    about: Has more than one turn in this round.
    quiet: true
    triggers: {fight_end: [{remove: several_attacks, from: self}]}
