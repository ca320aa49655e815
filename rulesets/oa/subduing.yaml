# yaml-language-server: $schema=../../schemas/part.schema.json
constants:
  real_share: {value: 0.25, about: The part of a subduing blow that is real damage.}
  real_share_rounds_up: {value: false, basis: invented, about: Which way the real part rounds.}
  oath_die: {value: 1d100, basis: inferred, about: Rolled in secret against the captive's honor.}

tables:
  minds:
    about: The kind of mind that a creature has, by its Intelligence. Only an ordinary mind can be made to surrender.
    basis: inferred
    rows:
      4 or less: bestial
      5-16:      ordinary
      17+:       genius

functions:
  real_part:
    inputs: {damage: int}
    is: ceil(damage * real_share) if real_share_rounds_up else floor(damage * real_share)

actions:
  deal_subdual:
    about: Split a subduing blow, and see whether the victim gives up.
    internal: true
    inputs: {target: combatant, damage: int}
    outputs: [damage]
    steps:
      - {emit: about_to_be_harmed, to: target, pass: [damage], as: blow}
      - {let: {damage: "max(blow.damage, 0)"}, quiet: true}
      - {id: split, let: {real: real_part(damage), subdual: damage - real}}
      - change: {target.hp: -real, target.subdual: subdual}
      - {when: damage > 0, emit: harmed, to: target, pass: [damage]}
      - id: beaten
        if: target.subdual > target.max_hp and target.hp > 0 and not target.conditions.surrendered
        then:
          - {when: target.can_be_subdued, call: give_up, with: {who: target}}
          - {when: not target.can_be_subdued, call: hold_out, with: {who: target}}

  hold_out:
    about: One who is beaten can't always be forced to surrender. A player character or a genius may choose to.
    internal: true
    inputs: {who: combatant}
    steps:
      - if: who.may_surrender
        then:
          - choose: beaten
            ask: whether to surrender
            options:
              fight_on: {about: Stay in the fight.}
              surrender: {about: Drop weapons and become a captive., steps: [{call: give_up, pass: [who]}]}
        else:
          - say: >-
              {who} is beaten but will not surrender,
              {'having been attacked in earnest' if who.attacked_in_earnest else 'lacking the wits to'}.

  spoil_subdual:
    about: An attack for normal damage, hit or miss, ends all hope of subduing its target in this fight.
    internal: true
    inputs: {target: combatant}
    steps:
      - if: target.subdual > 0
        then:
          - say: "Attacked in earnest, {target} shakes off the subdual damage and will not surrender."
          - set: {target.subdual: 0}
      - {remove: surrendered, from: target}
      - {when: not target.attacked_in_earnest, set: {target.attacked_in_earnest: true}}

  give_up:
    about: Drop weapons and become a captive.
    internal: true
    inputs: {who: combatant}
    steps:
      - say: "{who} surrenders."
      - {apply: surrendered, to: who}
      - {apply: disarmed, to: who, when: who.weapon.hands > 0}

  surrender:
    about: A player character or a genius gives up by choice.
    inputs: {who: combatant}
    steps:
      - require: who.may_surrender
        otherwise: "Surrender is a choice for a player character, or for a genius not attacked in earnest"
      - {call: give_up, pass: [who]}

  demand_oath:
    about: The victors ask a captive for an oath. The dice and the result are for the referee alone.
    by: captive
    inputs:
      victor: combatant
      captive: combatant
      can_talk: {type: bool, default_from: victor.speaks and captive.speaks, about: They share a language.}
    outputs: [keeps_oath]
    steps:
      - say: "{victor} demands an oath of {captive} (keep the result secret)"
      - require: captive.conditions.surrendered
        otherwise: "{captive} has not surrendered"
      - require: can_talk
        otherwise: "{victor} and {captive} can't talk to each other"
      - id: sincerity
        if: captive.honor > 0
        then:
          - {roll: {die: oath_die}, for: null, ask: "{captive}'s oath, in secret"}
          - let: {keeps_oath: die <= captive.honor}
        else:
          - {call: save, with: {who: captive, against: ('death'), secret: true}, as: defiance}
          - let: {keeps_oath: not defiance.saved}
      - if: keeps_oath
        then:
          - say: "{captive} swears, and means it."
          - {remove: vengeful, from: captive}
          - {apply: sworn, to: captive}
        else:
          - say: "{captive} pretends to swear, and will seek revenge."
          - {remove: sworn, from: captive}
          - {apply: vengeful, to: captive}

  escape:
    about: The referee judges that a captive has a chance to get away. Only a true oath holds it back.
    inputs: {captive: combatant}
    outputs: [escaped]
    steps:
      - say: "{captive} has a chance to escape"
      - require: captive.conditions.surrendered
        otherwise: "{captive} is not a captive"
      - let: {escaped: not captive.conditions.sworn}
      - {when: escaped, call: release, pass: [captive]}
      - {when: not escaped, say: "{captive} stays, bound by the oath."}

  release:
    about: A captive goes free, and takes no more part in this fight.
    inputs: {captive: combatant}
    steps:
      - say: "{captive} goes free"
      - require: captive.conditions.surrendered
        otherwise: "{captive} is not a captive"
      - {remove: surrendered, from: captive}
      - {remove: disarmed, from: captive}
      - {apply: retreated, to: captive}
      - set: {captive.subdual: 0}
