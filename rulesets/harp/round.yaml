# yaml-language-server: $schema=../../schemas/part.schema.json
functions:
  still_standing: {is: "[one for one in everyone if not is_out(one)]"}
  living_friends:
    inputs: {who: combatant}
    is: "[one for one in everyone if one.side == who.side and not one.conditions.dead]"
  bleeding_friends: {inputs: {who: combatant}, is: "[one for one in living_friends(who) if one.conditions.bleeding]"}
  friends_in_danger:
    inputs: {who: combatant}
    is: "[one for one in living_friends(who) if one.conditions.dying or one.conditions.unconscious]"
  affordable_spells:
    inputs: {who: combatant}
    is: "[spell for spell in who.spells if spell.cost + who.armor.power_points <= who.power_points]"
  ready_bolts: {inputs: {who: combatant}, is: "[spell for spell in affordable_spells(who) if spell.bolt != null]"}
  ready_cures: {inputs: {who: combatant}, is: "[spell for spell in affordable_spells(who) if spell.bolt == null]"}
  able_to:
    about: What each plan needs, both when it is declared and when its turn comes. The stunned can only wait.
    inputs: {who: combatant, plan: text}
    is: >-
      not who.conditions.stunned and (
      plan == 'attack' and is_loaded(who, who.weapon)
      or plan == 'cast' and ready_bolts(who)
      or plan == 'reload' and who.reload_left > 0
      or plan == 'defend' and who.ob > 0
      or plan == 'heal' and ready_cures(who)
      or plan == 'stanch' and bleeding_friends(who))

actions:
  declare_and_roll:
    about: Everyone declares, and only then does anyone roll initiative.
    internal: true
    steps:
      - let: {standing: still_standing()}
      - {id: declare, each: who, in: standing, do: [{call: declare, pass: [who]}]}
      - id: initiative
        each: who
        in: standing
        do:
          - {call: initiative, pass: [who], as: rolled}
          - {turn: who, at: rolled.total, quiet: true}

  declare:
    about: Say what one will do this round, and how much to parry.
    internal: true
    inputs: {who: combatant}
    explain: []
    steps:
      - id: plan
        choose: plan
        ask: what to do this round
        options:
          cast:   {when: "able_to(who, 'cast')",   about: Cast a bolt at a foe.}
          attack: {when: "able_to(who, 'attack')", about: "Strike or shoot, and parry with any part of the OB."}
          reload: {when: "able_to(who, 'reload')", about: Spend the round on reloading.}
          defend: {when: "able_to(who, 'defend')", about: Parry with the whole OB.}
          heal:   {when: "able_to(who, 'heal')",   about: Cast a healing spell on oneself or a friend.}
          stanch: {when: "able_to(who, 'stanch')", about: Stop one's own bleeding or a friend's.}
          wait:   {about: Do nothing.}
        default: ('heal' if able_to(who, 'heal') and friends_in_danger(who) else null)
        quiet: true
      - set: {who.plan: plan, who.missing_turn: false}
      - say: "{who} will {plan}"
      - {when: plan == 'defend', call: parry, pass: [who]}
      - if: plan == 'attack' and who.ob > 0
        then:
          - id: parry
            choose: parry
            from: range(who.ob + 1)
            default: min(who.usual_parry, who.ob // 2)
            ask: how much OB to parry with
            quiet: true
          - {when: parry > 0, call: parry, with: {points: parry}, pass: [who]}

  initiative:
    about: Roll for one's place in the round. The highest total acts first.
    inputs: {who: combatant}
    outputs: [total]
    explain: [total]
    steps:
      - say: "{who} rolls initiative"
      - {roll: {die: initiative_die}, ask: initiative}
      - id: total
        let:
          total: >-
            die + who.quickness + who.insight + who.penalty
            + (two_handed_drag if who.weapon.hands == 2 else 0)
            + (shield_drag if who.shield.key != 'none' else 0)
            + (heavy_load_drag if who.heavy_load else 0)

  take_turn:
    about: Do what was declared, if it can still be done.
    internal: true
    inputs: {actor: combatant}
    steps:
      - let:
          plan: actor.plan if able_to(actor, actor.plan) else 'wait'
      - when: plan == 'wait' or plan == 'defend'
        say: "{actor} {'is stunned and misses the round' if actor.conditions.stunned else 'holds back'}"
      - if: plan == 'attack'
        then:
          - {choose: target, from: foes(actor), ask: whom to attack}
          - {call: attack, with: {attacker: actor}, pass: [target]}
      - {when: plan == 'reload', call: reload, with: {who: actor}}
      - if: plan == 'cast'
        then:
          - {choose: spell, from: ready_bolts(actor), ask: which spell to cast}
          - {choose: target, from: foes(actor), ask: "whom to cast {spell} at"}
          - {call: cast, with: {caster: actor}, pass: [spell, target]}
      - if: plan == 'heal'
        then:
          - {choose: spell, from: ready_cures(actor), ask: which spell to heal with}
          - choose: patient
            from: unique(friends_in_danger(actor) + living_friends(actor))
            default: friends_in_danger(actor)
            ask: whom to heal
          - {call: cast, with: {caster: actor, target: patient}, pass: [spell]}
      - if: plan == 'stanch'
        then:
          - {choose: patient, from: bleeding_friends(actor), ask: whose bleeding to stop}
          - {call: stanch, with: {healer: actor, target: patient}}
