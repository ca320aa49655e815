# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: oa-duels
title: Oriental Adventures, with duels
about: Oriental Adventures combat, with the staredown duel added. AC descends.
credit: The joining of the two is our own, and unofficial.

extends:
  - oa
  - ruleset: staredown
    without: [host.yaml, roster, fight]      # Oriental Adventures takes the place of its stand-in game

include: [sheet.yaml, actions.yaml, examples.yaml]

fight:
  order: duel_or_melee
