# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: oa
title: Oriental Adventures
about: First-edition AD&D combat with iaijutsu, ki, disarming, subduing, psychic duels and horses. AC descends.
credit: After the combat chapter of Oriental Adventures (TSR, 1985). Unofficial, and not endorsed by the game's owners.

include:
  - rules.yaml
  - sheet.yaml
  - health.yaml
  - tables.yaml
  - weapons.yaml
  - conditions.yaml
  - round.yaml
  - tactics.yaml
  - actions.yaml
  - ki.yaml
  - rest.yaml
  - disarming.yaml
  - subduing.yaml
  - psychic-duel.yaml
  - horses.yaml
  - roster.yaml
  - examples-round.yaml
  - examples-attacks.yaml
  - examples-special.yaml
  - examples-ties.yaml
  - examples-sheets.yaml
  - examples-hooks.yaml

fight:
  start: open_fight
  order: initiative
  turn: take_turn
  first: highest
  ties: together
  out: self.hp <= 0 or self.has_quit
