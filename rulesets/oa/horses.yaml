# yaml-language-server: $schema=../../schemas/part.schema.json
constants:
  keeps_seat_on: {value: 18, basis: inferred, about: What a rider with horsemanship needs on 1d20 to stay up.}
  fall_damage: {value: 1d3, basis: inferred}
  mounted_rate_of_fire: {value: 0.5, basis: inferred, about: The part of the rate of fire left on a moving horse.}

tables:
  mounted_shooting:
    about: The modifier to hit, by the horse's speed in percent of its best.
    basis: inferred
    rows:
      1-49:  -1
      50-74: -3
      75+:   -5

  unhorsing_mounted:
    about: The natural roll with which a rider threatens another, by his weapon's length in feet.
    basis: inferred
    rows:
      3+: 20

  unhorsing_on_foot:
    about: The natural roll with which one on foot threatens a rider, by his weapon's length in feet.
    basis: inferred
    rows:
      5-9: 20
      10+: 16

actions:
  shoot:
    about: A whole round of shots at one target, on foot or from horseback.
    inputs:
      attacker: combatant
      target: combatant
      weapon: {row_of: weapons, default_from: attacker.weapon}
      pace:
        about: The horse's speed in percent of its best.
        type: int
        min: 0
        max: 100
        default_from: attacker.pace if attacker.in_saddle else 0
      subdue: {type: bool, default_from: attacker.intent == 'subdue' or attacker.declared == 'subdue'}
      modifier: {type: int, default: 0, about: The referee's modifier to hit.}
    steps:
      - say: "{attacker} takes aim at {target}{' from a moving horse' if pace > 0 else ''}"
      - require: weapon.kind == 'missile'
        otherwise: "A {weapon} is not a missile weapon"
      - id: rate
        about: Half a shot a round is one shot in each odd round.
        quiet: true
        let:
          rate: weapon.shots * (mounted_rate_of_fire if pace > 0 else 1)
          shots: ceil(rate * this_round) - ceil(rate * (this_round - 1)) if this_round > 0 else 1
          hits: 0
          damage: 0
      - when: shots == 0
        say: "{attacker} is still reloading"
      - each: shot
        in: range(shots)
        do:
          - if: target.hp > 0 and not target.conditions.surrendered
            then:
              - call: attack
                pass: [attacker, target, weapon, pace, subdue, modifier]
                as: arrow
              - quiet: true
                let:
                  hits: hits + (1 if arrow.hit else 0)
                  damage: damage + arrow.damage
    outputs: [shots, hits, damage]

  unhorse:
    about: Try to knock a rider from the saddle, in place of a blow for damage.
    inputs:
      attacker: combatant
      target: combatant
      weapon: {row_of: weapons, default_from: attacker.weapon}
    steps:
      - say: "{attacker} tries to unhorse {target} with {weapon}"
      - require: target.mounted
        otherwise: "{target} is not mounted"
      - let:
          threats: unhorsing_mounted if attacker.in_saddle else unhorsing_on_foot
        quiet: true
      - require: weapon.kind == 'melee' and weapon.feet in threats
        otherwise: "Unhorsing {'from the saddle' if attacker.in_saddle else 'on foot'} takes a longer melee weapon"
      - call: engage
        pass: [attacker, target, weapon]
      - when: attacker.declared not in ['nothing', 'unhorse']
        say: "Referee: this had to be declared before initiative"
      - id: threat
        let:
          needed: threats[weapon.feet]
      - roll: {die: 1d20}
      - let:
          threatened: die >= needed
      - let: {unhorsed: threatened, damage: 0}
        quiet: true
      - id: seat
        if: threatened and target.horsemanship
        then:
          - roll: {riding: 1d20}
          - let: {unhorsed: riding < keeps_seat_on}
      - id: fall
        if: unhorsed
        then:
          - say: "{target} falls from the saddle"
          - roll: {damage: fall_damage}
          - set: {target.mounted: false}
          - {apply: thrown, to: target}
          - if: target.conditions.thrown
            then:
              - {remove: thrown, from: target}
            else:
              - set: {target.falling: true}
          - call: deal_damage
            pass: [target, damage]
    outputs: [threatened, unhorsed, damage]
