# yaml-language-server: $schema=../../schemas/part.schema.json
constants:
  real_share: {value: 0.25, about: The part of a subduing blow that is real damage.}
  real_share_rounds_up: {value: false, basis: invented, about: Which way the real part rounds.}
  oath_die: {value: 1d100, basis: inferred, about: Rolled in secret against the captive's honor.}

tables:
  minds:
    about: By Intelligence. Only an ordinary mind can be made to surrender.
    basis: inferred
    rows:
      4 or less: bestial
      5-16:      ordinary
      17+:       genius

actions:
  deal_subdual:
    about: Split a subduing blow, and see whether the victim gives up.
    internal: true
    inputs: {target: combatant, damage: int}
    steps:
      - quiet: true
        let:
          round_up: floor(damage * real_share) != damage * real_share and real_share_rounds_up
      - id: split
        let:
          real: ceil(damage * real_share) if round_up else floor(damage * real_share)
          subdual: damage - real
      - set:
          target.hp: target.hp - real
          target.subdual: target.subdual + subdual
      - id: beaten
        if: target.subdual > target.max_hp and target.hp > 0 and not target.conditions.surrendered
        then:
          - if: target.can_be_subdued
            then:
              - say: "{target.subdual} subdual is more than {target}'s whole {target.max_hp} hp"
              - call: give_up
                with: {who: target}
            else:
              - if: target.may_surrender
                then:
                  - choose: beaten
                    from: ['fight_on', 'surrender']
                    ask: "{target} is beaten, but can't be forced to surrender. What now?"
                  - when: beaten == 'surrender'
                    call: give_up
                    with: {who: target}
                else:
                  - say: >-
                      {target} will not surrender,
                      {'having been attacked in earnest' if target.attacked_in_earnest else 'lacking the wits to'}

  spoil_subdual:
    about: An attack for normal damage, hit or miss, ends all hope of subduing its target in this fight.
    internal: true
    inputs: {target: combatant}
    steps:
      - if: target.subdual > 0
        then:
          - say: "Attacked in earnest, {target} shakes off the subdual damage and will not surrender"
          - set: {target.subdual: 0}
      - remove: surrendered
        from: target
      - set: {target.attacked_in_earnest: true}

  give_up:
    about: Drop weapons and become a captive.
    internal: true
    inputs: {who: combatant}
    steps:
      - say: "{who} surrenders"
      - {apply: surrendered, to: who}
      - {apply: disarmed, to: who, when: who.weapon.hands > 0}

  surrender:
    about: A player character or a genius gives up by choice.
    inputs: {who: combatant}
    steps:
      - require: who.may_surrender
        otherwise: "Surrender is a choice for a player character, or for a genius not attacked in earnest"
      - call: give_up
        pass: [who]

  demand_oath:
    about: The victors ask a captive for an oath. The dice and the result are for the referee alone.
    by: captive
    inputs:
      victor: combatant
      captive: combatant
      can_talk: {type: bool, default_from: victor.speaks and captive.speaks, about: They share a language.}
    steps:
      - say: "{victor} demands an oath of {captive} (keep the result secret)"
      - require: captive.conditions.surrendered
        otherwise: "{captive} has not surrendered"
      - require: can_talk
        otherwise: "{victor} and {captive} can't talk to each other"
      - id: sincerity
        if: captive.honor > 0
        then:
          - roll: {die: oath_die}
          - let: {keeps_oath: die <= captive.honor}
        else:
          - call: save
            with: {who: captive, against: ('death')}
            as: defiance
          - let: {keeps_oath: not defiance.saved}
      - if: keeps_oath
        then:
          - say: "{captive} swears, and means it"
          - {remove: vengeful, from: captive}
          - {apply: sworn, to: captive}
        else:
          - say: "{captive} pretends to swear, and will seek revenge"
          - {remove: sworn, from: captive}
          - {apply: vengeful, to: captive}
    outputs: [keeps_oath]

  escape:
    about: The referee judges that a captive has a chance to get away. Only a true oath holds it back.
    inputs: {captive: combatant}
    steps:
      - say: "{captive} has a chance to escape"
      - require: captive.conditions.surrendered
        otherwise: "{captive} is not a captive"
      - let:
          escaped: not captive.conditions.sworn
        quiet: true
      - if: escaped
        then:
          - call: release
            pass: [captive]
        else:
          - say: "{captive} stays, bound by the oath"
    outputs: [escaped]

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
