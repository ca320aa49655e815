# yaml-language-server: $schema=../../schemas/part.schema.json
# What a combatant declares and does in a turn. The functions say what he does when nobody decides for him.
functions:
  within_reach:           # in a surprise round, only those who have lost this segment
    inputs: {who: combatant, segment: int}
    is: "[foe for foe in foes(who) if foe.segments_lost >= segment and not foe.has_quit]"
  can_disarm:
    inputs: {who: combatant, foe: combatant}
    is: foe.hp > 0 and holds_weapon(foe) and big_enough_to_disarm(who.weapon, foe)
  can_unhorse:
    inputs: {who: combatant, foe: combatant}
    is: foe.hp > 0 and foe.mounted and long_enough_to_unhorse(who, who.weapon)

  worth_disarming:        # two hands need two disarmers, and two who only disarmed each other would never finish
    inputs: {who: combatant, foe: combatant}
    is: >-
      can_disarm(who, foe) and foe.intent != 'disarm'
      and foe.weapon.hands <= (2 if any([ally.intent == 'disarm' for ally in allies(who)]) else 1)
  worth_trying:           # a plain attack leaves alone one whom an ally is subduing
    inputs: {who: combatant, intent: text, group: {list_of: combatant}}
    is: >-
      [foe for foe in group if foe.hp > 0 and (
      (foe.subdual == 0 or not foe.can_be_subdued) if intent == 'attack'
      else foe.can_be_subdued if intent == 'subdue'
      else worth_disarming(who, foe) if intent == 'disarm'
      else can_unhorse(who, foe) if intent == 'unhorse'
      else true)]
  leaves_killing_to_allies:
    inputs: {who: combatant}
    is: who.intent == 'subdue' and any([ally.intent != 'subdue' for ally in allies(who)])
  usual_intent:           # an intent that no foe is open to becomes an attack
    inputs: {who: combatant}
    is: >-
      who.intent if who.intent == 'attack' or worth_trying(who, who.intent, foes(who)) or leaves_killing_to_allies(who)
      else 'attack'
  in_a_hurry: {inputs: {who: combatant}, is: who.hp < who.max_hp and not is_player_character(who)}

actions:
  declare:
    about: Say before initiative what kind of attack is coming.
    internal: true
    inputs: {who: combatant}
    steps:
      - choose: intent
        from: ['attack', 'subdue', 'disarm', 'unhorse']
        default: usual_intent(who)
        ask: what kind of attack to declare for this round
        quiet: true
      - set: {who.declared: intent}
      - {when: intent != 'attack', say: "{who} declares: {intent}"}

  take_turn:
    about: Recover a dropped weapon, do what was declared, or draw another weapon.
    internal: true
    inputs:
      actor: combatant
      segment: {type: int, default: 0, about: "In a surprise round, which free segment this is."}
    explain: []
    steps:
      - let: {in_reach: "within_reach(actor, segment)"}
      - id: deed
        choose: deed
        ask: what to do this turn
        options:
          recover_weapon:
            when: actor.conditions.disarmed
            steps: [{call: recover_weapon, with: {who: actor}}]
          attack:
            when: in_reach and not actor.conditions.disarmed
            steps: [{call: act_as_declared, pass: [actor, in_reach]}]
          wait:
            when: not in_reach and not actor.conditions.disarmed
          draw_weapon:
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
          one_is_spared: any([ally.declared == 'subdue' for ally in allies(actor)])
      - id: target
        about: Subduers all go for the last in the enemy's line, and the rest leave that one to them.
        choose: target
        from: in_reach
        default: marks[-1:] if subdue else marks[:-1] if one_is_spared else marks
        ask: whom to {'attack' if actor.declared == 'nothing' else actor.declared}
      - let:
          disarming: actor.declared == 'disarm' and can_disarm(actor, target)
          unhorsing: actor.declared == 'unhorse' and can_unhorse(actor, target)
      - {when: disarming, call: offer_ki, with: {who: actor, die: ('to_hit')}}
      - {when: disarming, call: disarm, with: {attacker: actor}, pass: [target]}
      - {when: unhorsing, call: unhorse, with: {attacker: actor}, pass: [target]}
      - {when: not (disarming or unhorsing), call: strike_or_shoot, with: {attacker: actor}, pass: [target, subdue]}

  strike_or_shoot:
    about: Attack with the weapon in hand, spending ki while it lasts.
    internal: true
    inputs: {attacker: combatant, target: combatant, subdue: bool}
    steps:
      - choose: ki
        ask: spend ki on this attack, with {attacker.ki} left today
        options:
          spend: {when: ki_to_spare(attacker) and ki_helps_attack(attacker)}
          keep: {}
      - if: attacker.weapon.kind == 'missile'
        then:
          - {when: ki == 'spend', call: use_ki, with: {who: attacker}}
          - about: A rider without horsemanship reins in to shoot.
            call: shoot
            pass: [attacker, target, subdue]
            with: {pace: riding_pace(attacker) if attacker.horsemanship else 0}
        else:
          - {call: attack, pass: [attacker, target, subdue], with: {ki: ki == 'spend'}}
