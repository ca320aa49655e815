# yaml-language-server: $schema=../../schemas/part.schema.json
tables:
  attack_modifiers:
    inputs:
      in_duel: {type: bool, default: false, about: This is a first strike.}
    rows:
      drawing: {value: draw_penalty, when: in_duel and not attacker.drawn and not attacker.fast_draw}
      held_back: {value: -attacker.newly_held_back, when: attacker.newly_held_back > 0 and not unhorsing}

functions:
  spends_ki_in_duel:
    about: By default only in a fight's own staredown, and never a player's ki.
    inputs: {who: combatant}
    is: who.in_fight and len(who.conditions.blades_crossed) > 0 and not is_player(who)

actions:
  # What the duel rules ask of a game, answered by Oriental Adventures.

  swing:
    about: A first strike's attack roll. It is always in earnest.
    internal: true
    inputs: {attacker: combatant, target: combatant}
    steps:
      - {call: engage, pass: [attacker, target]}
      - {call: offer_ki, with: {who: attacker, die: ('to_hit'), eager: spends_ki_in_duel(attacker)}}
      - {call: roll_to_hit, pass: [attacker, target], with: {in_duel: true}, as: attack}
      - {when: attack.die == 20 and attack.hit, set: {attacker.struck_true: true}}
      - {call: spoil_subdual, pass: [target]}
      # The tables put skill into the number needed. Totals are compared, so it has to be in the total too.
      - {id: total, let: {total: attack.total + attacker.base_to_hit}}
      - let: {hit: attack.hit}
    outputs: [total, hit]

  cut:
    about: A first strike's damage, before the multiplier.
    internal: true
    inputs: {attacker: combatant, target: combatant}
    steps:
      - {call: offer_ki, with: {who: attacker, die: ('damage'), eager: spends_ki_in_duel(attacker)}}
      - {call: roll_damage, pass: [attacker, target], as: blow}
      - let: {damage: blow.damage}
    outputs: [damage]

  hiding_save:
    about: Hiding one's skill is a save against death, like a psychic duel.
    internal: true
    basis: invented
    inputs: {hider: combatant}
    steps:
      - {call: save, with: {who: hider, against: ('death')}, as: throw}
      - let: {made: throw.saved}
    outputs: [made]

  melee_order:
    about: Without a staredown, a round is as it always was.
    internal: true
    steps:
      - call: initiative

  # A fight may open with a duel, and then nobody is surprised.

  open_fight:
    inputs:
      duel: {type: bool, default: false, about: The fight opens with a staredown between two champions.}
    patch:
      - before: surprise
        steps:
          - if: duel
            then:
              - call: champions_meet
              - {when: those_staring(everyone), let: {surprise: false}}

  act_as_declared:
    patch:
      - before: preference
        steps:
          - {require: not actor.conditions.staring, otherwise: "{actor} is in a staredown."}

  staredown_turn:
    patch:
      - after: intent
        steps:
          - about: Both strike at once, so neither can while one of them is picking up his weapon.
            each: fighter
            in: [duelist, staring_rival(duelist)]
            do:
              - {when: fighter.conditions.disarmed, call: recover_weapon, with: {who: fighter}}
              - {when: fighter.conditions.recovering_weapon, let: {intent: ('stare')}}

  draw_weapon:
    patch:
      - after: take
        steps:
          - {when: not who.drawn, set: {who.drawn: true}}

  # Every other blow or spell breaks up a staredown.

  roll_to_hit:
    inputs:
      in_duel: {type: bool, default: false, about: This is a first strike.}
    patch:
      - before: needed
        steps:
          - {when: not in_duel, call: before_normal_attack, pass: [attacker, target]}
      - after: die
        steps:
          - {when: not attacker.drawn, set: {attacker.drawn: true}}

  unhorse:
    patch:
      - before: threat
        steps:
          - {call: before_normal_attack, pass: [attacker, target]}

  spell:
    patch:
      - before: save
        steps:
          - {call: before_normal_attack, with: {attacker: caster}, pass: [target]}
