# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: harp
title: "HARP: High Adventure Role Playing"
about: One open-ended d100 decides both the hit and the wound, on a critical table for each kind of damage.
credit: >-
  An unofficial ruleset for HARP (Iron Crown Enterprises), made from what reviewers and players have said of the game.
  The wording and the critical tables are our own.

include:
  - rules.yaml
  - sheet.yaml
  - tables.yaml
  - criticals.yaml
  - conditions.yaml
  - actions.yaml
  - healing.yaml
  - round.yaml
  - roster.yaml
  - examples*.yaml

health: {field: hits, most: max_hits, harm: lose_hits, heal: heal}

events:
  - fumbled: {inputs: {target: combatant}}
  - critically_hit: {inputs: {by: combatant, critical_result: {type: int, default: 0}}}
  - about_to_be_harmed: {inputs: {damage: int}, outputs: [damage]}
  - harmed: {inputs: {damage: int}}
  - time_runs_out

fight:
  order: declare_and_roll
  turn: take_turn
  first: highest
  out: self.conditions.unconscious or self.conditions.dead
