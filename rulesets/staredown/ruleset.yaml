# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: staredown
title: The staredown duel
about: Samurai-film duels for old-school games. Read your rival, stare him down, and settle it with one cut.
credit: After the dueling rules for Ruins & Ronin on the blog The OSR Library (2017). Unofficial.

include:
  # The rules that can be added to any game.
  - rules.yaml
  - sheet.yaml
  - health.yaml
  - tables.yaml
  - conditions.yaml
  - reading.yaml
  - duel.yaml
  # A small game for them to stand on. Another game takes its place: see the README.
  - host.yaml
  - roster.yaml
  - examples.yaml
  - examples-fights.yaml

fight:
  start: opening
  order: duel_or_melee
  turn: take_turn
  first: highest
  ties: together
  out: self.hp <= 0
