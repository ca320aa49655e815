# yaml-language-server: $schema=../../schemas/part.schema.json
actions:
  # What the duel rules ask of a game, answered by Oriental Adventures.

  swing:
    about: A first strike's attack roll. It is always in earnest.
    internal: true
    inputs: {attacker: combatant, target: combatant}
    steps:
      - {call: engage, pass: [attacker, target]}
      - {call: offer_ki, with: {who: attacker, die: ('to_hit')}}
      - let: {drawing: 0 if attacker.drawn or attacker.fast_draw else draw_penalty}
      - {when: drawing != 0, say: "{attacker} has to draw, at {drawing} to hit"}
      - {call: roll_to_hit, pass: [attacker, target], with: {modifier: drawing, in_duel: true}, as: attack}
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
      - {call: offer_ki, with: {who: attacker, die: ('damage')}}
      - {call: roll_damage, pass: [attacker], as: blow}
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
          - {when: not attacker.drawn, set: {attacker.drawn: true}}
          - {when: attacker.newly_held_back > 0, let: {modifier: modifier - attacker.newly_held_back}}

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
