# yaml-language-server: $schema=../../schemas/part.schema.json
functions:
  has_its_turn:
    about: The stunned still begin their turn, but miss it.
    inputs: {who: combatant}
    is: who.stun == 0
  living_friends:
    inputs: {who: combatant}
    is: "[one for one in everyone if one.side == who.side and not one.conditions.dead]"
  bleeding_friends:
    inputs: {who: combatant}
    is: "[one for one in everyone if one.side == who.side and one.conditions.bleeding]"
  friends_in_danger:
    inputs: {who: combatant}
    is: "[one for one in living_friends(who) if one.conditions.dying or one.conditions.unconscious]"
  affordable_spells:
    inputs: {who: combatant}
    is: "[spell for spell in who.spells if spell.cost + who.armor.power_points <= who.power_points]"
  ready_bolts: {inputs: {who: combatant}, is: "[spell for spell in affordable_spells(who) if spell.bolt != null]"}
  ready_cures: {inputs: {who: combatant}, is: "[spell for spell in affordable_spells(who) if spell.bolt == null]"}
  worth_healing:
    about: The friends who are about to die, and those whom a spell would bring round.
    inputs: {who: combatant}
    is: >-
      [one for one in friends_in_danger(who)
      if one.conditions.dying and (one.rounds_to_live == null or one.rounds_to_live <= 1)
      or one.hits <= 0 and any(one.hits + spell.heals > 0 for spell in ready_cures(who))]
  casters_plan:
    about: A player's Power Points are spent only when the player says so. Null leaves it to the first plan on offer.
    inputs: {who: combatant}
    is: >-
      ('attack' if is_loaded(who, who.weapon) else 'reload') if is_player(who)
      else 'heal' if ready_cures(who) and worth_healing(who) else null
  urgency:
    about: Strike first at whoever can hit hardest and guards worst, though one who is stunned can be left for later.
    inputs: {foe: combatant}
    is: >-
      max(foe.ob, foe.spell_ob) - foe.db - 30 * foe.stun
      + (foe.conditions.parrying[0].points * 7 // 10 if foe.conditions.parrying else 0)
  able_to:
    about: Whether a plan can still be carried out when its turn comes.
    inputs: {who: combatant, plan: text}
    is: >-
      who.stun == 0 and (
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
      - let: {fighters: standing(everyone)}
      - {id: declare, each: who, in: fighters, do: [{call: declare, pass: [who]}]}
      - id: initiative
        each: who
        in: fighters
        do:
          - {when: who.stun > 0, apply: sitting_out, to: who}
          - {call: initiative, pass: [who], as: rolled}
          - {when: who.stun > 0, remove: sitting_out, from: who}
          - {turn: who, at: rolled.total, quiet: true}

  declare:
    about: Say what one will do this round, and how much to parry. The stunned can only wait.
    internal: true
    inputs: {who: combatant}
    explain: []
    steps:
      - let: {able: has_its_turn(who) and can_act(who)}
      - id: plan
        choose: plan
        ask: what to do this round
        options:
          cast:   {when: able and who.spells and ready_bolts(who), about: Spend Power Points on a bolt at a foe.}
          attack: {when: "able and is_loaded(who, who.weapon)", about: "Strike or shoot, and parry with any part of the OB."}
          reload: {when: able and who.reload_left > 0, about: Spend the round on reloading.}
          defend: {when: able and who.ob > 0, about: Parry with the whole OB.}
          heal:   {when: able and who.spells and ready_cures(who), about: Spend Power Points on healing oneself or a friend.}
          stanch: {when: able and bleeding_friends(who), about: Stop one's own bleeding or a friend's.}
          wait:   {about: Do nothing.}
        default: casters_plan(who) if able and who.spells else null
        quiet: true
      - set: {who.plan: plan, who.missing_turn: false}
      - {when: "plan in ['cast', 'heal', 'stanch']", say: "{who} gets ready to {plan}."}
      - {when: plan == 'defend', call: parry, pass: [who]}
      - if: plan == 'attack' and who.ob > 0
        then:
          - id: parry
            choose: parry
            from: range(who.ob + 1)
            default: >-
              min(who.usual_parry, who.ob * 2 // 3)
              if who.usual_parry > 0 and any(foe.stun == 0 for foe in foes(who)) else 0
            ask: how much OB to parry with
            quiet: true
          - {when: parry > 0, call: parry, with: {points: parry}, pass: [who]}

  initiative:
    about: Roll for one's place in the round. The highest total acts first.
    inputs: {who: combatant}
    outputs: [total]
    explain: [total]
    steps:
      - {roll: {die: initiative_die}, modifiers: {drag: initiative_modifiers}, ask: initiative}
      - {id: total, let: {total: die + who.quickness + who.insight + who.penalty + drag}}

  take_turn:
    about: Do what was declared, if it can still be done.
    internal: true
    inputs: {actor: combatant}
    steps:
      - let: {plan: "actor.plan if able_to(actor, actor.plan) else 'wait'"}
      - when: plan == 'wait' or plan == 'defend'
        say: "{actor} {'is stunned and misses the round' if actor.conditions.stunned else 'holds back'}."
      - if: plan == 'attack'
        then:
          - &size_up {let: {enemies: foes(actor), most: "max(urgency(foe) for foe in enemies)"}, quiet: true}
          - choose: target
            from: enemies
            default: &most_urgent "[foe for foe in enemies if urgency(foe) == most]"
            ask: whom to attack
          - {call: attack, with: {attacker: actor}, pass: [target]}
      - {when: plan == 'reload', call: reload, with: {who: actor}}
      - if: plan == 'cast'
        then:
          - {choose: spell, from: ready_bolts(actor), ask: which spell to cast}
          - *size_up
          - {choose: target, from: enemies, default: *most_urgent, ask: "whom to cast {spell} at"}
          - {call: cast, with: {caster: actor}, pass: [spell, target]}
      - if: plan == 'heal'
        then:
          - {choose: spell, from: ready_cures(actor), ask: which spell to heal with}
          - choose: patient
            from: unique(friends_in_danger(actor) + living_friends(actor))
            default: worth_healing(actor) if worth_healing(actor) else friends_in_danger(actor)
            ask: whom to heal
          - {call: cast, with: {caster: actor, target: patient}, pass: [spell]}
      - if: plan == 'stanch'
        then:
          - {choose: patient, from: bleeding_friends(actor), ask: whose bleeding to stop}
          - {call: stanch, with: {healer: actor, target: patient}}
