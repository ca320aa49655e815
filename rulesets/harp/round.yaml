# yaml-language-server: $schema=../../schemas/part.schema.json
actions:
  declare_and_roll:
    about: Everyone declares, and only then does anyone roll initiative.
    internal: true
    steps:
      - let:
          standing: "[fighter for fighter in everyone if not is_out(fighter)]"
        quiet: true
      - id: declare
        each: who
        in: standing
        do:
          - {call: declare, pass: [who]}
      - id: initiative
        each: who
        in: standing
        do:
          - {call: initiative, pass: [who], as: rolled}
          - {turn: who, at: rolled.total, quiet: true}

  initiative:
    about: One combatant's initiative for a round. The highest acts first.
    inputs: {who: combatant}
    steps:
      - say: "{who} rolls initiative"
      - roll: {die: initiative_die}
        quiet: true
      - id: total
        let:
          total: >-
            die + who.quickness + who.insight + who.penalty
            + (two_handed_drag if who.weapon.hands == 2 else 0)
            + (shield_drag if who.shield.key != 'none' else 0)
            + (heavy_load_drag if who.heavy_load else 0)
    outputs: [total]

  options:
    about: What someone is able to do just now, and to whom.
    internal: true
    inputs: {who: combatant}
    steps:
      - let:
          affordable: "[spell for spell in who.spells if spell.cost + who.armor.power_points <= who.power_points]"
          bolts: "[spell for spell in affordable if spell.bolt != null]"
          cures: affordable - bolts
          friends: "[other for other in everyone if other.side == who.side and not other.conditions.dead]"
          bleeders: "[friend for friend in friends if friend.conditions.bleeding]"
          in_danger: "[friend for friend in friends if friend.conditions.dying or friend.conditions.unconscious]"
          # The first of these is what it does unless told otherwise.
          plans: >-
            (['heal'] if cures and in_danger else [])
            + (['cast'] if bolts else [])
            + (['attack'] if who.reload_left == 0 or who.weapon.reload == 0 else [])
            + (['reload'] if who.reload_left > 0 else [])
            + (['defend'] if who.ob > 0 else [])
            + (['heal'] if cures and not in_danger else [])
            + (['stanch'] if bleeders else [])
            + ['wait']
    outputs: [plans, bolts, cures, friends, bleeders, in_danger]

  declare:
    about: Say what one will do this round, and how much to parry. To defend is to parry with everything.
    internal: true
    inputs: {who: combatant}
    steps:
      - {call: options, pass: [who], as: can, quiet: true}
      - id: plan
        choose: plan
        from: "['wait'] if who.conditions.stunned else can.plans"
        ask: What will {who} do this round?
        quiet: true
      - set: {who.plan: plan, who.missing_turn: false}
      - say: "{who} will {plan}"
      - when: plan == 'defend'
        call: parry
        pass: [who]
      - if: plan == 'attack' and who.ob > 0
        then:
          - id: parry
            choose: parry
            from: range(who.ob + 1)
            default: min(who.usual_parry, who.ob // 2)
            ask: How much of {who}'s OB goes to parrying?
            quiet: true
          - when: parry > 0
            call: parry
            with: {points: parry}
            pass: [who]

  take_turn:
    about: Do what was declared.
    internal: true
    inputs: {actor: combatant}
    steps:
      - {call: options, with: {who: actor}, as: can, quiet: true}
      - let: {plan: actor.plan if actor.plan in can.plans and not actor.conditions.stunned else 'wait'}
        quiet: true
      - when: plan == 'wait' or plan == 'defend'
        say: "{actor} {'is stunned and misses the round' if actor.conditions.stunned else 'holds back'}"
      - if: plan == 'attack'
        then:
          - {choose: target, from: foes(actor), ask: "Whom does {actor} attack?"}
          - {call: attack, with: {attacker: actor}, pass: [target]}
      - when: plan == 'reload'
        call: reload
        with: {who: actor}
      - if: plan == 'cast'
        then:
          - {choose: spell, from: can.bolts, ask: "Which spell?"}
          - {choose: target, from: foes(actor), ask: "At whom?"}
          - {call: cast, with: {caster: actor}, pass: [spell, target]}
      - if: plan == 'heal'
        then:
          - {choose: spell, from: can.cures, ask: "Which spell?"}
          - {choose: patient, from: can.in_danger + (can.friends - can.in_danger), ask: "On whom?"}
          - {call: cast, with: {caster: actor, target: patient}, pass: [spell]}
      - if: plan == 'stanch'
        then:
          - {choose: patient, from: can.bleeders, ask: "Whose wounds?"}
          - {call: stanch, with: {healer: actor, target: patient}}
