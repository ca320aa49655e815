# yaml-language-server: $schema=../../schemas/part.schema.json
events:
  - fumbled: {inputs: {target: combatant}}
  - critically_hit: {inputs: {by: combatant}}
  - about_to_be_harmed: {inputs: {damage: int}, outputs: [damage]}
  - harmed: {inputs: {damage: int}}
  - about_to_attack
  - about_to_act
  - attack_made
  - attacked
  - initiative_rolled
  - weapon_snatched
  - day_passed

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
    lasts: fight
    reads: "{weapon} in the wound"
    explain: []
    triggers:
      round_end:
        - if: this_round > since and not is_out(self)
          then:
            - say: "The {weapon} wound hurts {self} again."
            - {call: wound, with: {who: self, damage: rate}}
    on_end:
      - when: owner != null and weapon.kind == 'melee'
        call: gain_weapon
        with: {who: owner}
        pass: [weapon, off_hand]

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
    explain: []
    triggers:
      round_end:
        - id: outmatched
          when: >-
            not (is_player(self) or self.player) and not is_out(self)
            and any([not foe.conditions.queen for foe in foes(self)])
          call: morale
          with: {who: self}
  surrendered:
    about: Has given up, and is out of the fight.
    triggers: {fight_start: [{remove: surrendered, from: self}]}
  withdrawn:
    about: Has broken off, and is out of the fight.
    triggers: {fight_start: [{remove: withdrawn, from: self}]}

  # Surprise and charges
  surprised:
    about: Does nothing in the surprise round.
  about_to_charge:
    about: Will charge when the next round begins.
    inputs: {target: combatant}
    reads: "about to charge {target}"
    lasts: fight
  charging:
    about: In a charge, and so +2 to hit and 2 worse on AC for the round.
    inputs: {target: {type: combatant, optional: true}}
    reads: charging
    modifiers: {to_hit: 2, ac: 2}
    lasts: fight

  # Natural 1 and 20
  damaged_weapon:
    about: That one weapon is -1 to hit until it is repaired.
    inputs: {weapon: {row_of: weapons, default_from: self.main_weapon}}
    reads: "damaged {weapon}"
    stacking: stack
  damaged_armor:
    about: AC 1 worse until the armor is repaired, or the hide healed.
    stacking: stack
    modifiers: {ac: 1}

  # Combat effects
  jammed:
    about: The weapon is stuck until an action frees it, and attackers have +2.
    inputs: {weapon: {row_of: weapons, default_from: self.main_weapon}}
    reads: "{weapon} jammed"
    modifiers: {to_be_hit: 2}
    lasts: fight
  disarmed:
    about: The weapon is on the ground until an action gets it back.
    inputs: {weapon: {row_of: weapons, default_from: self.main_weapon}}
    reads: "{weapon} dropped"
    lasts: fight
  hurt_arm:
    about: An arm is hurt, for -2 to hit. It breaks if it is hurt again in this fight.
    inputs: {limb: {type: text, default: arm}}
    reads: hurt arm
    stacking: stack
    modifiers: {to_hit: -2}
    lasts: fight
  hurt_leg:
    about: A leg is hurt, for -3 movement. It breaks if it is hurt again in this fight.
    inputs: {limb: {type: text, default: leg}}
    reads: hurt leg
    stacking: stack
    modifiers: {move: -3}
    lasts: fight
  broken_arm:
    about: No fighting for a month.
    triggers:
      about_to_attack: [{require: false, otherwise: "{self} can't fight with a broken arm."}]
  broken_leg:
    about: No walking for a month, and so no charging, leaping or breaking off.
    overrides: {move: 0}
  knocked_down:
    about: -2 to hit and AC 2 worse, until an action is spent standing.
    modifiers: {to_hit: -2, ac: 2}
    lasts: fight
  off_balance:
    about: Slower to make the next attack, by 2 after a Dodge and by 4 after being knocked into another.
    inputs: {by: int}
    reads: "slowed by {by}"
    stacking: stack
    modifiers: {to_initiative: by}
    lasts: fight
  knocked_back:
    about: Driven back, and so has no parting attack if the one who did it breaks off.
    inputs: {by: combatant}
    reads: "knocked back by {by}"
    stacking: stack
    lasts: fight
  hurt_back:
    about: A blow to the back leaves AC 4 worse for two rounds.
    modifiers: {ac: 4}
    lasts: fight
  blinded:
    about: Dazzled or blinded, and -4 to hit for two attacks.
    modifiers: {to_hit: -4}
    lasts: fight
  winded:
    about: The base dice of damage are halved, for two attacks.
    overrides: {deals_half: true}
    lasts: fight
  stunned:
    about: Loses a round's whole action.
    lasts: fight
    triggers:
      about_to_attack: &lost
        - require: false
          otherwise: "{self} is stunned, and loses this action. Use lose_attack, or go on to the next turn."
      about_to_act: *lost
      turn_start:
        - about: One who has acted spends this later attack in place of the next round's action.
          if: self.conditions.has_acted and self.conditions.several_attacks
          then: [{remove: has_acted, from: self}, {remove: several_attacks, from: self}]
      turn_end:
        - about: A turn that was already used is not the one that is lost, and a round of several is lost whole.
          if: self.conditions.has_acted
          quiet: true
          then: [{apply: stunned, to: self, until: turn_end}]
          else: [{when: self.conditions.several_attacks, apply: stunned, to: self, rounds: 0}]
  reeling:
    about: AC 10 against the next attack, whatever is worn or held.
    overrides: {ac: 10, keeps_guard: false}
    lasts: fight
  set_up:
    about: The next attack by an ally of the one who did it has +4.
    inputs: {by: combatant}
    reads: "set up by {by}"
    lasts: fight
  obstructed:
    about: Someone has been pushed into the way of this one's next attack, and takes it.
    inputs: {by: combatant}
    reads: "{by} in the way"
    overrides: {in_the_way: by}
    lasts: fight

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
            - change: {self.snatched: "-[weapon]"}
            - {call: lose_weapon, with: {who: self}, pass: [weapon]}
            - {call: gain_weapon, with: {who: by}, pass: [weapon]}
        - {remove: losing_weapon, from: self}
      turn_start: *hand_over
      round_end: *hand_over
      fight_end: *hand_over
  delayed:
    about: Was knocked into another. If a delayed turn comes in this round, the next initiative is spared.
    quiet: true
    inputs: {by: int}
    stacking: stack
    lasts: fight
    triggers:
      turn_start:
        - let: {paid: "[it for it in self.conditions.off_balance if it.by == by]"}
        - {when: paid, remove: off_balance, from: self, only: "paid[-1]"}
        - {remove: delayed, from: self, only: instance}
      fight_start: [{remove: delayed, from: self}]
  has_acted:
    about: Has attacked or spent an action in this round.
    quiet: true
    lasts: fight
  several_attacks:
    about: Has more than one turn in this round.
    quiet: true
    lasts: fight
