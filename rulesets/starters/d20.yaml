format: 1
name: d20
title: A d20 against a number
about: Roll a d20, add your skill, and beat the armour class. A 20 is a critical, and a 1 a fumble.

sheet:
  max_hp: {type: int, min: 1, about: Hit points when unhurt.}
  hp: {type: int, default_from: self.max_hp, show: true, about: Hit points left.}
  skill: {type: int, default: 2, about: Added to attack rolls.}
  armour_class: {type: int, default: 12, about: The total that an attack must reach.}
  weapon: {row_of: weapons, default: club}

health: {field: hp, most: max_hp, harm: wound}

events:
  - fumbled: {inputs: {target: combatant}}
  - critically_hit: {inputs: {by: combatant}}
  - about_to_be_harmed: {inputs: {damage: int}, outputs: [damage]}
  - harmed: {inputs: {damage: int}}

tables:
  weapons:
    columns: {damage: dice}
    rows:
      club: 1d6
      sword: 1d8
      great_axe: 1d12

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
      1-4: {text: A deep cut., inflicts: 1d6 damage}
      5-6: {text: Off their feet., inflicts: knocked down}

conditions:
  knocked_down: {about: Flat on the ground., lasts: 1 round, modifiers: {skill: -2}}

actions:
  attack:
    about: One blow with the weapon in hand.
    inputs: {attacker: combatant, target: combatant}
    outputs: [total, hit, damage]
    steps:
      - {id: begin, say: "{attacker} attacks {target}"}
      - roll: {die: 1d20}
        modifiers: {bonus: attack_modifiers}
      - let: {total: die + attacker.skill + bonus}
      - let: {hit: die == 20 or die > 1 and total >= target.armour_class, damage: 0}
      - id: if_it_hits
        if: hit
        then:
          - roll: {rolled: attacker.weapon.damage}
            modifiers: {extra: damage_modifiers}
          - {id: damage, let: {damage: "max(0, rolled + extra)"}}
          - {call: wound, with: {who: target}, pass: [damage], as: taken}
          - {id: damage_taken, let: {damage: taken.damage}}
          - {when: die == 20, emit: critically_hit, to: target, with: {by: attacker}}
      - {when: die == 1, emit: fumbled, to: attacker, pass: [target]}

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
          - roll: {speed: 1d20}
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
  hero: {max_hp: 16, skill: 4, armour_class: 14, weapon: sword}
  bandit: {max_hp: 14, skill: 3, armour_class: 13, weapon: sword}
  goblin: {max_hp: 5}
