# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: solar-blades
title: Solar Blades & Cosmic Spells
about: Roll-under d20 combat, where one Agility test sets a character's place against every opponent's Hit Dice.
credit: >-
  An unofficial ruleset for Solar Blades & Cosmic Spells (Old Skull Publishing, 2017), made from the author's public
  previews of the game. The wording is our own.

include:
  - rules.yaml
  - sheet.yaml
  - tables.yaml
  - conditions.yaml
  - actions.yaml
  - procedure.yaml
  - roster.yaml
  - examples.yaml
  - examples-procedure.yaml

health: {field: vitality, most: max_vitality, harm: hurt, heal: regain_vitality}

fight:
  start: surprise
  order: act_in_order
  turn: take_turn
  after_round: take_stock
  out: self.vitality <= 0 or self.conditions.fled or self.conditions.surrendered or self.conditions.dead
