# yaml-language-server: $schema=../../schemas/part.schema.json
actions:
  attack:
    about: One blow or one shot.
    inputs:
      attacker: combatant
      target: combatant
      subdue:
        about: Strike to subdue. A shukenja does by default.
        type: bool
        default_from: attacker.intent == 'subdue' or attacker.declared == 'subdue'
      weapon: {row_of: weapons, default_from: attacker.weapon}
      ki: {type: bool, default: false, about: Spend a kensai's or a samurai's ki.}
      modifier: {type: int, default: 0, about: The referee's modifier to hit.}
      pace:
        about: For a shot from horseback, the horse's speed in percent of its best.
        type: int
        min: 0
        max: 100
        default_from: attacker.pace if attacker.in_saddle else 0
    steps:
      - say: "{attacker} attacks {target} with {weapon}{', to subdue' if subdue else ''}"
      - id: engage
        call: engage
        pass: [attacker, target, weapon]
      - when: ki
        require: attacker.class.ki_power.helps in ['to_hit', 'damage']
        otherwise: "{attacker} has no ki power that helps an attack"
      - when: ki and attacker.class.ki_power.key not in attacker.conditions
        require: attacker.ki > 0
        otherwise: "{attacker} has no ki left today"
      - when: ki and attacker.class.ki_power.helps == 'to_hit'
        call: use_ki
        with: {who: attacker}
      - id: to_hit
        call: roll_to_hit
        pass: [attacker, target, weapon, modifier, pace]
        as: swing
      - let: {hit: swing.hit, damage: 0}
        quiet: true
      - id: earnest
        when: not subdue
        call: spoil_subdual
        pass: [target]
      - if: hit
        then:
          - when: ki and attacker.class.ki_power.helps == 'damage'
            call: use_ki
            with: {who: attacker}
          - id: damage
            call: roll_damage
            pass: [attacker, weapon]
            as: blow
          - let: {damage: blow.damage}
            quiet: true
          - id: wound
            call: deal_damage
            pass: [target, damage, subdue]
    outputs: [hit, damage]

  engage:
    about: Check that the attacker can use this weapon, and note that weapons have been crossed.
    internal: true
    inputs:
      attacker: combatant
      target: combatant
      weapon: {row_of: weapons, default_from: attacker.weapon}
    steps:
      - require: not is_out(attacker) and not attacker.has_quit
        otherwise: "{attacker} is out of the fight"
      - require: weapon.kind != 'unarmed' or attacker.martial_arts
        otherwise: Bare hands without martial arts use rules from another book, which this ruleset does not have
      - require: not (attacker.conditions.disarmed and weapon.key == attacker.weapon.key and weapon.hands > 0)
        otherwise: "{attacker}'s {weapon} is on the ground: recover_weapon takes a round"
      - require: not attacker.conditions.recovering_weapon
        otherwise: "{attacker} is spending this round picking up a weapon"
      - set: {attacker.crossed_weapons: true, target.crossed_weapons: true}

  roll_to_hit:
    about: The d20 of any attack. It changes no sheet.
    internal: true
    inputs:
      attacker: combatant
      target: combatant
      weapon: {row_of: weapons, default_from: attacker.weapon}
      modifier: {type: int, default: 0}
      pace: {type: int, default: 0}
    steps:
      - let: {moving_horse: 0}
      - if: weapon.kind == 'missile' and pace > 0
        then:
          - require: attacker.horsemanship
            otherwise: "{attacker} needs horsemanship to shoot from a moving horse"
          - let:
              moving_horse: mounted_shooting[pace]
      - id: needed
        let:
          base: attacker.class.attacks[attacker.level]
          needed: base - target.ac
      - when: needed > repeated_number
        let:
          needed: max(repeated_number, needed - repeats)
      - id: die
        roll: {die: 1d20}
      - id: total
        let:
          total: die + attacker.strength_to_hit + attacker.to_hit_bonus + weapon.magic + moving_horse + modifier
          hit: total >= needed
    outputs: [die, total, needed, hit]

  roll_damage:
    about: The damage of one blow, not yet dealt.
    internal: true
    inputs:
      attacker: combatant
      weapon: {row_of: weapons, default_from: attacker.weapon}
    steps:
      - id: dice
        if: attacker.conditions.perfect_cut
        then:
          - let: {full_damage: highest(weapon.damage)}
          - let: {damage: full_damage + attacker.strength_damage + weapon.magic + weapon.quality}
        else:
          - roll: {damage: weapon.damage + attacker.strength_damage + weapon.magic + weapon.quality}
      - when: damage < 0
        let: {damage: 0}
      - emit: damage_rolled
        to: attacker
    outputs: [damage]

  deal_damage:
    about: Take damage off hit points, or split it if the blow was to subdue.
    internal: true
    inputs:
      target: combatant
      damage: int
      subdue: {type: bool, default: false}
    steps:
      - if: subdue
        then:
          - call: deal_subdual
            pass: [target, damage]
        else:
          - set: {target.hp: target.hp - damage}

  save:
    about: A saving throw.
    inputs:
      who: combatant
      against: {one_of: [death, petrification, wand, breath, spell], default: spell}
      modifier: {type: int, default: 0}
      ki: {type: bool, default: false, about: Spend a shukenja's ki.}
    steps:
      - say: "{who} tries a save against {against}"
      - if: ki
        then:
          - require: who.class.ki_power.helps == 'save'
            otherwise: "{who} has no ki power that helps a save"
          - call: use_ki
            pass: [who]
        else:
          - call: offer_ki
            with: {who: who, die: ('save')}
      - id: needed
        let:
          saves: who.class.saves[who.level]
          needed: saves[against]
      - id: die
        roll: {die: 1d20}
      - id: total
        let:
          total: die + who.save_bonus + modifier
      - if: die <= save_always_fails
        then:
          - say: A natural {die} always fails
          - let: {saved: false}
        else:
          - let: {saved: total >= needed}
      - emit: save_rolled
        to: who
    outputs: [saved, total, needed]

  spell:
    about: A spell at one target, who saves. Any effect other than damage is for the referee.
    inputs:
      caster: combatant
      target: combatant
      dice: {type: dice, default: 0, about: "The spell's damage, if it has any."}
      if_saved: {one_of: [none, half], default: none, about: How much of the damage gets past a save.}
      against: {one_of: [death, petrification, wand, breath, spell], default: spell}
      modifier: {type: int, default: 0, about: To the save.}
      ki: {type: bool, default: false, about: "The target, a shukenja, spends ki on the save."}
    steps:
      - say: "{caster} casts a spell at {target}"
      - require: not is_out(caster) and not caster.has_quit
        otherwise: "{caster} is out of the fight"
      - set: {caster.crossed_weapons: true, target.crossed_weapons: true}
      - id: save
        call: save
        with: {who: target}
        pass: [against, modifier, ki]
        as: throw
      - let: {saved: throw.saved, damage: 0}
        quiet: true
      - if: highest(dice) > 0
        then:
          - call: spoil_subdual
            pass: [target]
          - when: not saved or if_saved == 'half'
            roll: {damage: "max(dice, 0)"}
          - when: saved and if_saved == 'half'
            let: {damage: damage // 2}
          - id: wound
            call: deal_damage
            pass: [target, damage]
    outputs: [saved, damage]
