# yaml-language-server: $schema=../../schemas/part.schema.json
# What house rules can listen for.
# Keep `health` and `take_damage` equal to those of Oriental Adventures, so that the two can be joined.
health: {field: hp, most: max_hp, harm: take_damage}

events:
  - fumbled: {inputs: {target: combatant}}
  - critically_hit: {inputs: {by: combatant}}
  - about_to_be_harmed: {inputs: {damage: int}, outputs: [damage]}
  - harmed: {inputs: {damage: int}}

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
