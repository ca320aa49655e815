# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: bhakashal
title: Bhakashal
about: A fast, deadly descendant of AD&D, where a critical lets the attacker choose what happens.
credit: Bhakashal comes from the blog Dweller of the Forbidden City. This version is unofficial, and in our own words.

include:
  - rules.yaml
  - sheet.yaml
  - tables.yaml
  - functions.yaml
  - criticals.yaml
  - conditions.yaml
  - attack.yaml
  - modifiers.yaml
  - pips.yaml
  - weapons.yaml
  - rounds.yaml
  - actions.yaml
  - roster.yaml
  - examples.yaml
  - examples-criticals.yaml
  - examples-of-play.yaml

health: {field: hp, most: max_hp, harm: wound, heal: heal}

fight:
  start: surprise
  order: initiative
  turn: take_turn
  ties: together
  out: self.down or self.conditions.surrendered or self.conditions.withdrawn or self.conditions.broken_arm
  tactics:
    everyone:
      # Another attack is the best critical for one who hits on an 8. Past +20, the run of criticals might never end.
      critical: {first: [{take: extra_attack, when: total - die >= 12 and total - die <= 20}]}
      on_hit: [disarm]
