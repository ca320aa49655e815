# yaml-language-server: $schema=../../schemas/part.schema.json
# What a combatant does when nobody decides for him. Every `choose` here can be answered by a player instead.
actions:
  declare:
    about: Say before initiative what kind of attack is coming. An intent that no foe is open to becomes an attack.
    internal: true
    inputs: {who: combatant}
    steps:
      - {call: openings, with: {who: who, intent: who.intent}, as: open, quiet: true}
      - id: mercy
        about: A subduer strikes in earnest only when no foe will surrender and no ally is left to do the killing.
        quiet: true
        let:
          holds_back: who.intent == 'subdue' and any([ally.intent != 'subdue' for ally in allies(who)])
      - choose: intent
        from: ['attack', 'subdue', 'disarm', 'unhorse']
        default: who.intent if open.targets or holds_back else 'attack'
        ask: "What does {who} declare?"
        quiet: true
      - set: {who.declared: intent}
      - when: intent != 'attack'
        say: "{who} declares: {intent}"

  openings:
    about: The foes against whom an intent is possible, and those against whom it is worth trying.
    internal: true
    inputs:
      who: combatant
      intent: {one_of: [nothing, attack, subdue, disarm, unhorse]}
    steps:
      - let:
          targets: "[foe for foe in foes(who) if foe.hp > 0]"
          possible: targets
      - when: intent == 'attack'
        about: Leave alone one whom an ally is subduing.
        let:
          targets: "[foe for foe in targets if foe.subdual == 0 or not foe.can_be_subdued]"
      - when: intent == 'subdue'
        let:
          targets: "[foe for foe in targets if foe.can_be_subdued]"
      - if: intent == 'disarm'
        then:
          - let:
              possible: >-
                [foe for foe in targets if foe.weapon.hands > 0 and not foe.conditions.disarmed
                and (who.weapon.kind == 'unarmed'
                or who.weapon.kind == 'melee' and who.weapon.size.rank >= foe.weapon.size.rank)]
          - about: Two hands need two disarmers. Disarmers who only disarmed each other would never finish.
            let:
              hands: 2 if any([ally.intent == 'disarm' for ally in allies(who)]) else 1
              targets: "[foe for foe in possible if foe.weapon.hands <= hands and foe.intent != 'disarm']"
      - when: intent == 'unhorse'
        let:
          threats: unhorsing_mounted if who.in_saddle else unhorsing_on_foot
          long_enough: who.weapon.kind == 'melee' and who.weapon.feet in threats
          possible: "[foe for foe in targets if foe.mounted and long_enough]"
          targets: possible
    outputs: [possible, targets]

  take_turn:
    about: Recover a dropped weapon, or do what was declared.
    internal: true
    inputs:
      actor: combatant
      segment: {type: int, default: 0, about: "In a surprise round, which free segment this is."}
    steps:
      - quiet: true
        let:
          in_reach: "[foe for foe in foes(actor) if foe.segments_lost >= segment and not foe.has_quit]"
      - if: actor.conditions.disarmed
        then:
          - {call: recover_weapon, with: {who: actor}}
        else:
          - when: in_reach
            call: act_as_declared
            pass: [actor, in_reach]

  act_as_declared:
    about: Pick a target and go for it. A disarming or unhorsing with no one left to try it on becomes an attack.
    internal: true
    inputs:
      actor: combatant
      in_reach: {list_of: combatant}
    steps:
      - {call: openings, with: {who: actor, intent: actor.declared}, as: open, quiet: true}
      - id: preference
        about: Subduers start from one end of the enemy's line, and the rest from the other.
        quiet: true
        let:
          best: "[foe for foe in open.targets if foe in in_reach]"
          subdue: actor.declared == 'subdue'
      - id: target
        choose: target
        from: in_reach
        default: (best if best else in_reach)[-1 if subdue else 0]
        ask: "Whom does {actor} go for?"
      - if: actor.declared == 'disarm' and target in open.possible
        then:
          - {call: offer_ki, with: {who: actor, die: ('to_hit')}}
          - {call: disarm, with: {attacker: actor}, pass: [target]}
        else:
          - if: actor.declared == 'unhorse' and target in open.possible
            then:
              - {call: unhorse, with: {attacker: actor}, pass: [target]}
            else:
              - {call: strike_or_shoot, with: {attacker: actor}, pass: [target, subdue]}

  strike_or_shoot:
    about: Attack with the weapon in hand, spending ki while it lasts.
    internal: true
    inputs: {attacker: combatant, target: combatant, subdue: bool}
    steps:
      - quiet: true
        let:
          power: attacker.class.ki_power
          has_ki: attacker.ki > 0 and power.helps in ['to_hit', 'damage'] and power.key not in attacker.conditions
      - choose: ki
        from: "['spend', 'keep'] if has_ki else ['keep']"
        ask: "Does {attacker} spend ki on this attack?"
        quiet: true
      - if: attacker.weapon.kind == 'missile'
        then:
          - when: ki == 'spend'
            call: use_ki
            with: {who: attacker}
          - about: A rider without horsemanship reins in to shoot.
            call: shoot
            pass: [attacker, target, subdue]
            with: {pace: attacker.pace if attacker.in_saddle and attacker.horsemanship else 0}
        else:
          - call: attack
            pass: [attacker, target, subdue]
            with: {ki: ki == 'spend'}
