# yaml-language-server: $schema=../../schemas/part.schema.json
events:
  - weapon_strikes: {inputs: {dice: dice}, outputs: [dice]}      # a condition may change the dice of a blow

tables:
  attack_modifiers:
    about: What is added to the d20 of an attack, a disarming or an unhorsing. Higher is better.
    take: sum
    inputs:
      attacker: combatant
      target: combatant
      weapon: {row_of: weapons, optional: true}
      pace: {type: int, default: 0, about: The speed of the horse under a shooter.}
      unhorsing: {type: bool, default: false, about: The book's own bonuses don't count then.}
    rows:
      magic: {value: weapon.magic, when: weapon != null and not unhorsing}
      moving_horse: {value: "mounted_shooting[max(pace, 1)]", when: pace > 0 and weapon.kind == 'missile'}

  damage_modifiers:
    about: What is added to the damage of a blow or a shot.
    take: sum
    inputs: {attacker: combatant, target: combatant, weapon: {row_of: weapons, optional: true}}
    rows:
      magic: {value: weapon.magic, when: weapon != null}
      quality: {value: weapon.quality, when: weapon != null}

functions:
  still_fighting: {inputs: {who: combatant}, is: not is_out(who) and not who.has_quit}
  means_to_subdue: {inputs: {who: combatant}, is: who.intent == 'subdue' or who.declared == 'subdue'}
  article: {inputs: {weapon: {row_of: weapons}}, is: ('the ' if weapon.hands > 0 else '')}
  riding_pace: {inputs: {who: combatant}, is: who.pace if who.in_saddle else 0}

actions:
  attack:
    about: Strike one blow or loose one shot. Roll to hit, and if it hits, roll damage.
    inputs:
      attacker: combatant
      target: combatant
      subdue:
        about: Strike to subdue. A shukenja does by default.
        type: bool
        default_from: means_to_subdue(attacker)
      weapon: {row_of: weapons, default_from: attacker.weapon}
      ki: {type: bool, default: false, about: Spend a kensai's or a samurai's ki.}
      modifier: {type: int, default: 0, about: The referee's modifier to hit.}
      pace:
        about: For a shot from horseback, the horse's speed in percent of its best.
        type: int
        min: 0
        max: 100
        default_from: riding_pace(attacker)
    outputs:
      hit: bool
      damage: {type: int, default: 0}
    steps:
      - say: "{attacker} {'tries to subdue' if subdue else 'attacks'} {target} with {article(weapon)}{weapon}"
      - {id: engage, call: engage, pass: [attacker, target, weapon]}
      - {when: ki, call: ready_ki, pass: [attacker]}
      - {id: to_hit, call: roll_to_hit, pass: [attacker, target, weapon, modifier, pace], as: swing}
      - let: {hit: swing.hit}
      - {id: earnest, when: not subdue, call: spoil_subdual, pass: [target]}
      - if: hit
        then:
          - {when: "ki and ki_helps(attacker, 'damage')", call: use_ki, with: {who: attacker}}
          - {id: damage, call: roll_damage, pass: [attacker, target, weapon], as: blow}
          - let: {damage: blow.damage}
          - say: A hit, for {damage} damage.
          - id: wound
            if: damage > 0
            then:
              - {call: deal_damage, pass: [target, damage, subdue], as: dealt}
              - let: {damage: dealt.damage}
          - {when: swing.die == 20, emit: critically_hit, to: target, with: {by: attacker}}

  engage:
    about: Check that the attacker can use this weapon, and note that weapons have been crossed.
    internal: true
    inputs:
      attacker: combatant
      target: combatant
      weapon: {row_of: weapons, default_from: attacker.weapon}
    steps:
      - require: still_fighting(attacker)
        otherwise: "{attacker} is out of the fight"
      - require: weapon.kind != 'unarmed' or attacker.martial_arts
        otherwise: Bare hands without martial arts use rules from another book, which this ruleset does not have
      - require: not (attacker.conditions.disarmed and weapon.name == attacker.weapon.name and weapon.hands > 0)
        otherwise: "{attacker}'s {weapon} is on the ground: recover_weapon takes a round"
      - require: not attacker.conditions.recovering_weapon
        otherwise: "{attacker} is spending this round picking up a weapon"
      - when: not (attacker.crossed_weapons and target.crossed_weapons)
        set: {attacker.crossed_weapons: true, target.crossed_weapons: true}

  roll_to_hit:
    about: The d20 of a blow, a shot or a disarming.
    internal: true
    inputs:
      attacker: combatant
      target: combatant
      weapon: {row_of: weapons, default_from: attacker.weapon}
      modifier: {type: int, default: 0}
      pace: {type: int, default: 0}
    outputs: [die, total, needed, hit]
    steps:
      - require: pace == 0 or weapon.kind != 'missile' or attacker.horsemanship
        otherwise: "{attacker} needs horsemanship to shoot from a moving horse"
      - id: needed
        let:
          base: attacker.class.attacks[attacker.level]
          needed: base - target.ac
      - {when: needed > repeated_number, let: {needed: "max(repeated_number, needed - repeats)"}}
      - {id: die, roll: {die: 1d20}, modifiers: {bonus: attack_modifiers}, ask: "to hit {target}"}
      - id: total
        let:
          total: die + attacker.strength_to_hit + attacker.to_hit_bonus + bonus + modifier
          hit: total >= needed
      - {when: not hit, say: It misses.}
      - {when: die == 1, emit: fumbled, to: attacker, pass: [target]}

  roll_damage:
    about: The damage of one blow, not yet dealt. It is never less than 0.
    internal: true
    inputs:
      attacker: combatant
      target: {type: combatant, default_from: "(foes(attacker) + [attacker])[0]"}
      weapon: {row_of: weapons, default_from: attacker.weapon}
    outputs: [damage]
    steps:
      - {emit: weapon_strikes, to: attacker, with: {dice: weapon.damage}, as: blow}
      - let: {weapon_dice: blow.dice}
      - id: dice
        roll: {damage: weapon_dice + attacker.strength_damage}
        modifiers: {bonus: damage_modifiers}
        ask: damage
      - {when: bonus != 0 or damage < 0, let: {damage: "max(damage + bonus, 0)"}}
      - {emit: damage_rolled, to: attacker}

  deal_damage:
    about: Take damage off hit points, or split it if the blow was to subdue.
    internal: true
    inputs: {target: combatant, damage: int, subdue: {type: bool, default: false}}
    outputs: [damage]
    steps:
      - if: subdue
        then: [{call: deal_subdual, pass: [target, damage], as: split}, {let: {damage: split.damage}}]
        else: [{call: take_damage, pass: [target, damage], as: taken}, {let: {damage: taken.damage}}]

  save:
    about: Make a saving throw. Roll 1d20 and reach the number for your class and level.
    inputs:
      who: combatant
      against: {one_of: [death, petrification, wand, breath, spell], default: spell}
      modifier: {type: int, default: 0}
      ki: {type: bool, default: false, about: Spend a shukenja's ki.}
      secret: {type: bool, default: false, about: The referee rolls it.}
    outputs: [saved, total, needed]
    steps:
      - say: "{who} tries a save against {against}"
      - if: ki
        then:
          - require: ki_helps(who, 'save')
            otherwise: "{who} has no ki power that helps a save"
          - {call: use_ki, pass: [who]}
        else:
          - {call: offer_ki, pass: [who], with: {die: ('save')}}
      - id: needed
        let:
          saves: who.class.saves[who.level]
          needed: saves[against]
      - {id: die, roll: {die: 1d20}, for: null if secret else who, ask: "save against {against}"}
      - id: total
        let: {total: die + who.save_bonus + modifier}
      - let: {saved: die > save_always_fails and total >= needed}
      - say: "{who} {'saves' if saved else 'fails'}{'' if die > save_always_fails else ', as that roll always does'}."
      - {emit: save_rolled, to: who}

  spell:
    about: Cast a spell at one target, who tries a save. Any effect other than damage is for the referee.
    inputs:
      caster: combatant
      target: combatant
      dice: {type: dice, default: 0, about: "The spell's damage, if it has any."}
      if_saved: {one_of: [none, half], default: none, about: How much of the damage gets past a save.}
      against: {one_of: [death, petrification, wand, breath, spell], default: spell}
      modifier: {type: int, default: 0, about: To the save.}
      ki: {type: bool, default: false, about: "The target, a shukenja, spends ki on the save."}
    outputs:
      saved: bool
      damage: {type: int, default: 0}
    explain: [damage]
    steps:
      - say: "{caster} casts a spell at {target}"
      - require: still_fighting(caster)
        otherwise: "{caster} is out of the fight"
      - set: {caster.crossed_weapons: true, target.crossed_weapons: true}
      - {id: save, call: save, with: {who: target}, pass: [against, modifier, ki], as: throw}
      - let: {saved: throw.saved}
      - if: highest(dice) > 0
        then:
          - {call: spoil_subdual, pass: [target]}
          - {when: not saved or if_saved == 'half', roll: {damage: "max(dice, 0)"}, ask: damage}
          - {when: saved and if_saved == 'half', let: {damage: damage // 2}}
          - say: The spell does {damage} damage{', halved by the save' if saved and if_saved == 'half' else ''}.
          - id: wound
            if: damage > 0
            then:
              - {call: deal_damage, pass: [target, damage], as: dealt}
              - let: {damage: dealt.damage}
