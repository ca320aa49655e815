# yaml-language-server: $schema=../../schemas/part.schema.json
constants:
  healing_per_day: {value: 1, basis: invented, about: The hit points that a day of rest brings back.}
  days_to_heal_fully: {value: 28, basis: invented, about: A rest this long brings back every hit point.}

actions:
  rest:
    about: Rest for a day or more. It heals, restores every use of ki, and ends what is left of the last fight.
    inputs:
      who: combatant
      days: {type: int, min: 1, default: 1}
    explain: []
    steps:
      - id: healing
        about: One who is down heals from 0.
        let:
          mended: who.max_hp if days >= days_to_heal_fully else max(who.hp, 0) + days * healing_per_day
          healed: max(0, min(mended, who.max_hp) - who.hp)
      - say: >-
          {who} rests for {days} day{'' if days == 1 else 's'}
          and {'heals to' if healed > 0 else 'stays at'} {who.hp + healed} of {who.max_hp}
          hit points{', with all his ki back' if who.ki < who.ki_per_day else ''}
      - {id: heal, set: {who.hp: who.hp + healed, who.subdual: 0}, quiet: true}
      - {id: restore, set: {who.ki: who.ki_per_day}, quiet: true}
      - {remove: perfect_cut, from: who}
      - {remove: great_shout, from: who}
      - {remove: inner_calm, from: who}
      - {remove: quickness, from: who}
      - {remove: shaken, from: who}
      - {remove: retreated, from: who}
      - {remove: disarmed, from: who, when: not who.conditions.surrendered}
      - {remove: recovering_weapon, from: who}
      - set: {who.crossed_weapons: false, who.attacked_in_earnest: false, who.grip_loosened: false}
