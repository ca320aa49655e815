format: 1
name: 2d6
title: 2d6 on a table
about: Roll 2d6, add your skill, and read how it went from a table. Armour takes from the damage.

sheet:
  max_hp: {type: int, min: 1, about: Hit points when unhurt.}
  hp: {type: int, default_from: self.max_hp, show: true, about: Hit points left.}
  skill: {type: int, default: 0, about: Added to attack rolls.}
  armour: {type: int, default: 0, min: 0, about: Taken from the damage of each hit.}
  weapon: {row_of: weapons, default: club}

health: {field: hp, most: max_hp, harm: wound}

events:
  - fumbled: {inputs: {target: combatant}}
  - critically_hit: {inputs: {by: combatant}}
  - about_to_be_harmed: {inputs: {damage: int}, outputs: [damage]}
  - harmed: {inputs: {damage: int}}

tables:
  outcomes:
    about: What an attack's total comes to.
    roll: 2d6
    type: {one_of: [fumble, miss, graze, hit, critical]}
    rows:
      3 or less: fumble
      4-6: miss
      7-9: graze
      10-11: hit
      12+: critical

  weapons:
    columns: {damage: dice}
    rows:
      club: 1d6
      sword: 1d6+2
      great_axe: 2d6

  attack_modifiers:
    about: What makes a hit more or less likely.
    take: sum
    inputs: {attacker: combatant, target: combatant}
    rows:
      higher_ground: 1
      foe_is_down: {value: 2, when: target.conditions.knocked_down}

  damage_modifiers:
    about: What is added to the damage of a hit.
    take: sum
    inputs: {attacker: combatant, target: combatant}
    rows:
      charging: 2

  criticals:
    about: What the best blows do, beside their damage.
    on: critically_hit
    roll: 1d6
    rows:
      1-3: {text: A telling blow., inflicts: 1d6 damage}
      4-5: {text: Off their feet., inflicts: knocked down}
      6: {text: Seeing stars., inflicts: loses 1 turn}

conditions:
  knocked_down: {about: Flat on the ground., lasts: 1 round, modifiers: {skill: -2}}

actions:
  attack:
    about: One blow with the weapon in hand.
    inputs: {attacker: combatant, target: combatant}
    outputs: [total, hit, result, damage]
    steps:
      - {id: begin, say: "{attacker} attacks {target}"}
      - roll: {die: 2d6}
        modifiers: {bonus: attack_modifiers}
      - let: {total: die + attacker.skill + bonus}
      - let: {result: "outcomes[total]"}
      - let: {hit: "result not in ['fumble', 'miss']", damage: 0}
      - id: if_it_hits
        if: hit
        then:
          - roll: {rolled: attacker.weapon.damage}
            modifiers: {extra: damage_modifiers}
          - {id: damage, let: {damage: "max(0, (rolled // 2 if result == 'graze' else rolled) + extra - target.armour)"}}
          - {call: wound, with: {who: target}, pass: [damage], as: taken}
          - {id: damage_taken, let: {damage: taken.damage}}
          - {when: result == 'critical', emit: critically_hit, to: target, with: {by: attacker}}
      - {when: result == 'fumble', emit: fumbled, to: attacker, pass: [target]}

  wound:
    about: Damage from any source.
    inputs: {who: combatant, damage: int}
    outputs: [damage]
    steps:
      - {emit: about_to_be_harmed, to: who, pass: [damage], as: after}
      - let: {damage: "max(0, after.damage)"}
      - {id: lose_hp, change: {who.hp: -damage}}
      - {when: damage > 0, emit: harmed, to: who, pass: [damage]}

  initiative:
    about: Who goes first in a round.
    internal: true
    steps:
      - each: who
        in: standing(everyone)
        do:
          - roll: {speed: 2d6}
          - {id: queue, turn: who, at: speed}

  take_turn:
    about: What one does when nobody is playing it.
    internal: true
    inputs: {actor: combatant}
    steps:
      - {choose: target, from: foes(actor)}
      - {call: attack, with: {attacker: actor}, pass: [target]}

fight: {order: initiative, first: highest, turn: take_turn, out: self.hp <= 0}

roster:
  hero: {max_hp: 12, skill: 1, armour: 1, weapon: sword}
  bandit: {max_hp: 11, skill: 1, weapon: sword}
  goblin: {max_hp: 4}
