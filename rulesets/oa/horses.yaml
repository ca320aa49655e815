# yaml-language-server: $schema=../../schemas/part.schema.json
constants:
  keeps_seat_on: {value: 18, basis: inferred, about: What a rider with horsemanship needs on 1d20 to stay up.}
  fall_damage: {value: 1d3, basis: inferred}
  mounted_rate_of_fire: {value: 0.5, basis: inferred, about: The part of the rate of fire left on a moving horse.}

tables:
  mounted_shooting:
    about: The modifier to hit with a shot from a moving horse, by the horse's speed in percent of its best.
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

functions:
  shots_this_round:       # half a shot a round is one shot in each odd round, and a free segment gives one shot
    inputs: {rate: number}
    is: ceil(rate * this_round) - ceil(rate * (this_round - 1)) if this_round > 0 else 1
  unhorsing_table: {inputs: {who: combatant}, is: unhorsing_mounted if who.in_saddle else unhorsing_on_foot}
  long_enough_to_unhorse:
    inputs: {who: combatant, weapon: {row_of: weapons}}
    is: weapon.kind == 'melee' and weapon.feet in unhorsing_table(who)

actions:
  shoot:
    about: Loose a whole round of shots at one target, on foot or from horseback.
    inputs:
      attacker: combatant
      target: combatant
      weapon: {row_of: weapons, default_from: attacker.weapon}
      pace:
        about: The horse's speed in percent of its best.
        type: int
        min: 0
        max: 100
        default_from: riding_pace(attacker)
      subdue: {type: bool, default_from: means_to_subdue(attacker)}
      modifier: {type: int, default: 0, about: The referee's modifier to hit.}
    outputs:
      shots: int
      hits: {type: int, default: 0}
      damage: {type: int, default: 0}
    explain: [rate]
    steps:
      - say: "{attacker} takes aim at {target}{' from a moving horse' if pace > 0 else ''}"
      - require: weapon.kind == 'missile'
        otherwise: "The {weapon} is not a missile weapon"
      - id: rate
        let:
          rate: weapon.shots * mounted_rate_of_fire if pace > 0 else weapon.shots
          shots: shots_this_round(rate)
      - {when: shots == 0, say: "{attacker} is still reloading."}
      - each: shot
        in: range(shots)
        do:
          - if: target.hp > 0 and not target.conditions.surrendered and (shot == 0 or can_act(attacker))
            then:
              - {call: attack, pass: [attacker, target, weapon, pace, subdue, modifier], as: arrow}
              - {when: arrow.hit, let: {hits: hits + 1}}
              - let: {damage: damage + arrow.damage}

  unhorse:
    about: Try to knock a rider from the saddle, in place of a blow for damage.
    inputs:
      attacker: combatant
      target: combatant
      weapon: {row_of: weapons, default_from: attacker.weapon}
    outputs:
      threatened: bool
      unhorsed: bool
      damage: {type: int, default: 0}
    steps:
      - say: "{attacker} tries to unhorse {target} with the {weapon}"
      - require: target.mounted
        otherwise: "{target} is not mounted"
      - let: {threats: unhorsing_table(attacker)}
      - require: long_enough_to_unhorse(attacker, weapon)
        otherwise: "Unhorsing {'from the saddle' if attacker.in_saddle else 'on foot'} takes a longer melee weapon"
      - {call: engage, pass: [attacker, target, weapon]}
      - when: attacker.declared not in ['nothing', 'unhorse']
        say: "This had to be declared before initiative, so it is for the referee to allow."
      - {id: threat, let: {needed: "threats[weapon.feet]", unhorsing: true}}
      - {roll: {die: 1d20}, modifiers: {bonus: attack_modifiers}, ask: "to unhorse {target}"}
      - let: {threatened: die + bonus >= needed, unhorsed: threatened}
      - id: seat
        if: threatened and target.horsemanship
        then:
          - {roll: {riding: 1d20}, for: target, ask: to stay in the saddle}
          - let: {unhorsed: riding < keeps_seat_on}
      - id: fall
        if: unhorsed
        then:
          - {roll: {damage: fall_damage}, ask: damage from the fall}
          - say: "{target} falls from the saddle, for {damage} damage."
          - {call: leave_saddle, with: {rider: target}}
          - {call: deal_damage, pass: [target, damage], as: dealt}
          - let: {damage: dealt.damage}
        else:
          - say: "{target} {'reels, but ' if threatened else ''}stays in the saddle."
      - {when: die == 1, emit: fumbled, to: attacker, pass: [target]}
      - {when: threatened and die == 20, emit: critically_hit, to: target, with: {by: attacker}}

  leave_saddle:
    about: He is on foot at once, unless a tie holds the throw back. Then he is falling until he has acted.
    internal: true
    inputs: {rider: combatant}
    steps:
      - set: {rider.mounted: false}
      - {apply: thrown, to: rider}
      - {when: not rider.conditions.thrown, set: {rider.falling: true}}
      - {remove: thrown, from: rider, when: rider.conditions.thrown}
