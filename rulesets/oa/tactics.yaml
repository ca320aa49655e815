# yaml-language-server: $schema=../../schemas/part.schema.json
# What a combatant declares and does in a turn. The tables say what he does when nobody decides for him.
tables:
  open_to:
    about: Whether a foe is worth each special kind of attack.
    take: first
    inputs: {who: combatant, intent: text, foe: combatant}
    rows:
      subdue: {when: intent == 'subdue', value: foe.can_be_subdued}
      unhorse: {when: intent == 'unhorse', value: "can_unhorse(who, foe)"}
      disarm:
        about: Two hands need two disarmers, and two who only disarmed each other would never finish.
        when: intent == 'disarm'
        value: >-
          can_disarm(who, foe) and foe.intent != 'disarm'
          and foe.weapon.hands <= (2 if any([ally.intent == 'disarm' for ally in allies(who)]) else 1)
      other: true

  usual_intent:
    about: What one declares when nobody decides for him.
    take: first
    inputs: {who: combatant, battered: {list_of: combatant, about: Those who are being subdued.}}
    rows:
      help_to_subdue: {value: ('subdue'), when: battered and who.intent == 'attack' and not (foes(who) - battered)}
      as_intended: {value: who.intent, when: "who.intent == 'attack' or worth_trying(who, who.intent, foes(who))"}
      leave_killing_to_allies:
        value: ('subdue')
        when: who.intent == 'subdue' and any([ally.intent != 'subdue' for ally in allies(who)])
      attack: ('attack')

functions:
  can_disarm:
    inputs: {who: combatant, foe: combatant}
    is: foe.hp > 0 and holds_weapon(foe) and big_enough_to_disarm(who.weapon, foe)
  can_unhorse:
    inputs: {who: combatant, foe: combatant}
    is: foe.hp > 0 and foe.mounted and long_enough_to_unhorse(who, who.weapon)
  worth_trying:
    about: A plain attack leaves alone one who is being subdued.
    inputs: {who: combatant, intent: text, group: {list_of: combatant}}
    is: >-
      [foe for foe in group
      if foe.hp > 0 and (not foe.being_subdued if intent == 'attack' else open_to(who, intent, foe))]
  in_a_hurry: {inputs: {who: combatant}, is: who.hp < who.max_hp and not is_player_character(who)}

actions:
  declare:
    about: Say before initiative what kind of attack is coming. One who can make none this round is not asked.
    internal: true
    inputs: {who: combatant, battered: {list_of: combatant, default: []}}
    steps:
      - if: who.conditions.disarmed or not can_act(who)
        then: [{let: {intent: "usual_intent(who, battered)"}, quiet: true}]
        else:
          - choose: intent
            options:
              attack: {about: Strike or shoot for normal damage.}
              subdue: {about: Beat a foe into surrender. Only a part of the damage is real.}
              disarm: {about: "Knock a foe's weapon loose, for no damage."}
              unhorse: {about: Knock a rider from the saddle.}
            default: usual_intent(who, battered)
            ask: what kind of attack to declare for this round
            quiet: true
          - {when: intent != 'attack' and intent != who.declared, say: "{who} means to {intent} a foe."}
      - set: {who.declared: intent}

  take_turn:
    about: Recover a dropped weapon, do what was declared, or draw another weapon.
    internal: true
    inputs:
      actor: combatant
      segment: {type: int, default: 0, about: "In a surprise round, which free segment this is."}
    explain: []
    steps:
      - about: In a surprise round, only those who have lost this segment are within reach.
        let: {in_reach: "[foe for foe in foes(actor) if foe.segments_lost >= segment and not foe.has_quit]"}
      - id: deed
        choose: deed
        ask: what to do this turn
        options:
          recover_weapon:
            about: Spend the round picking up the dropped weapon.
            when: actor.conditions.disarmed
            steps: [{call: recover_weapon, with: {who: actor}}]
          attack:
            about: Do what was declared.
            when: in_reach and not actor.conditions.disarmed
            steps: [{call: act_as_declared, pass: [actor, in_reach]}]
          wait: {about: No foe is within reach., when: not in_reach and not actor.conditions.disarmed}
          draw_weapon:
            about: Spend the turn taking another weapon in hand.
            when: spare_weapons(actor)
            steps:
              - {choose: weapon, from: spare_weapons(actor), ask: which weapon to draw}
              - {call: draw_weapon, with: {who: actor}, pass: [weapon]}

  act_as_declared:
    about: Pick a target and go for it. A disarming or unhorsing that can't be tried on him becomes an attack.
    internal: true
    inputs:
      actor: combatant
      in_reach: {list_of: combatant}
    explain: []
    steps:
      - id: preference
        let:
          best: worth_trying(actor, actor.declared, in_reach)
          subdue: actor.declared == 'subdue'
      - let:
          marks: best if best else in_reach
          spares_the_last: >-
            len(marks) > 1 and marks[-1] == in_reach[-1] and marks[-1].can_be_subdued
            and len([ally for ally in allies(actor) if ally.declared == 'subdue']) > 0
      - id: target
        about: Subduers all go for the last in the enemy's line, and the rest leave that one to them.
        choose: target
        from: in_reach
        default: marks[-1:] if subdue else marks[:-1] if spares_the_last else marks
        ask: whom to {'attack' if actor.declared == 'nothing' else actor.declared}
      - let:
          disarming: actor.declared == 'disarm' and can_disarm(actor, target)
          unhorsing: actor.declared == 'unhorse' and can_unhorse(actor, target)
      - {when: disarming, call: offer_ki, with: {who: actor, die: ('to_hit')}}
      - {when: disarming, call: disarm, with: {attacker: actor}, pass: [target]}
      - {when: unhorsing, call: unhorse, with: {attacker: actor}, pass: [target]}
      - {when: not (disarming or unhorsing), call: strike_or_shoot, with: {attacker: actor}, pass: [target, subdue]}

  strike_or_shoot:
    about: Attack with the weapon in hand, with or without ki.
    internal: true
    inputs: {attacker: combatant, target: combatant, subdue: bool}
    steps:
      - let: {ki: ('keep')}
      - when: attacker.ki > 0 and not ki_at_work(attacker) and ki_helps_attack(attacker)
        choose: ki
        ask: spend ki on this attack, with {attacker.ki} left today
        about: Nobody spends a player's ki for him, or wastes any on a foe whom a plain blow should fell.
        default: ('keep' if is_player(attacker) or target.hp <= attacker.usual_damage else 'spend')
        shows: [target]
        options: {spend: {about: Use it on this attack.}, keep: {about: Save it for later.}}
      - if: attacker.weapon.kind == 'missile'
        then:
          - {when: ki == 'spend', call: use_ki, with: {who: attacker}}
          - about: A rider without horsemanship reins in to shoot.
            call: shoot
            pass: [attacker, target, subdue]
            with: {pace: riding_pace(attacker) if attacker.horsemanship else 0}
        else:
          - {call: attack, pass: [attacker, target, subdue], with: {ki: ki == 'spend'}}
