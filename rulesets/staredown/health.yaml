# yaml-language-server: $schema=../../schemas/part.schema.json
# What house rules can listen for.
# Keep `health` and `take_damage` equal to those of Oriental Adventures, so that the two can be joined.
health: {field: hp, most: max_hp, harm: take_damage}

# These are worded differently from the other game's, since an exact repeat is warned of as changing nothing.
events:
  - fumbled: {inputs: {target: {type: combatant, about: Whom the attack was meant for.}}}
  - critically_hit: {inputs: {by: {type: combatant, about: The attacker.}}}
  - about_to_be_harmed: {inputs: {damage: {type: int, about: What is on its way.}}, outputs: [damage, damage]}
  - harmed: {inputs: {damage: {type: int, about: What was taken.}}}

actions:
  take_damage:
    about: Take damage from any source off hit points. A condition may lessen it first.
    internal: true
    inputs: {target: combatant, damage: int}
    outputs: [damage]
    explain: []
    steps:
      - if: damage > 0
        then:
          - {emit: about_to_be_harmed, to: target, pass: [damage], as: blow}
          - let: {damage: "max(blow.damage, 0)"}
          - change: {target.hp: -damage}
          - {when: damage > 0, emit: harmed, to: target, pass: [damage]}
