# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: oa-duels
title: Oriental Adventures, with duels
about: Oriental Adventures combat, with the staredown duel added. AC descends.
credit: The joining of the two is our own, and unofficial.

extends:
  - oa
  - ruleset: staredown
    # Its stand-in game (host.yaml) and roster, whose place Oriental Adventures takes.
    without: [
      fight, roster, constants.initiative_die,
      sheet.level, sheet.max_hp, sheet.hp, sheet.ac, sheet.save, sheet.weapon,
      sheet.base_to_hit, sheet.attribute_bonus, sheet.class_bonus, sheet.insight, sheet.to_hit,
      sheet.strength_modifier, sheet.intelligence_modifier, sheet.wisdom_modifier,
      tables.base_to_hit_by_level, tables.save_by_level, tables.weapons,
      actions.swing, actions.cut, actions.hiding_save, actions.melee_order,
      actions.attack, actions.opening, actions.take_turn]

include: [sheet.yaml, actions.yaml, examples.yaml]

fight:
  order: duel_or_melee
