format: 1
name: percentile
title: Percentile, with criticals
about: Roll a d100, add your skill, take away the defence, and pass 100. Past 140, the target rolls on a table of criticals.

sheet:
  max_hp: {type: int, min: 1, about: Hit points when unhurt.}
  hp: {type: int, default_from: self.max_hp, show: true, about: Hit points left.}
  skill: {type: int, default: 60, about: Added to attack rolls.}
  defence: {type: int, default: 10, about: Taken from attack rolls against it.}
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
      sword: 1d10
      great_axe: 2d8

  attack_modifiers:
    about: What makes a hit more or less likely.
    take: sum
    inputs: {attacker: combatant, target: combatant}
    rows:
      higher_ground: 10
      foe_is_down: {value: 20, when: target.conditions.knocked_down}

  damage_modifiers:
    about: What is added to the damage of a hit.
    take: sum
    inputs: {attacker: combatant, target: combatant}
    rows:
      charging: 2

  criticals:
    about: What the best blows do, beside their damage.
    on: critically_hit
    roll: 1d100
    rows:
      1-40: {text: A bruising blow., inflicts: 1d6 damage}
      41-65: {text: Swept off their feet., inflicts: knocked down}
      66-85: {text: An ugly gash., inflicts: bleeding}
      86-97: {text: A crack on the head., inflicts: 1d6 damage; loses 1 turn}
      98-100: {text: Run through., inflicts: 3d10 damage}

conditions:
  knocked_down: {about: Flat on the ground., lasts: 1 round, modifiers: {skill: -20}}
  bleeding: {about: An open wound., damage_each_round: 2, lasts: 3 rounds}

actions:
  attack:
    about: One blow with the weapon in hand.
    inputs: {attacker: combatant, target: combatant}
    outputs: [total, hit, damage]
    steps:
      - {id: begin, say: "{attacker} attacks {target}"}
      - roll: {die: 1d100}
        modifiers: {bonus: attack_modifiers}
      - let: {total: die + attacker.skill + bonus - target.defence}
      - let: {hit: die > 3 and total > 100, damage: 0}
      - id: if_it_hits
        if: hit
        then:
          - roll: {rolled: attacker.weapon.damage}
            modifiers: {extra: damage_modifiers}
          - {id: damage, let: {damage: "max(0, rolled + extra)"}}
          - {call: wound, with: {who: target}, pass: [damage], as: taken}
          - {id: damage_taken, let: {damage: taken.damage}}
          - {when: total > 140, emit: critically_hit, to: target, with: {by: attacker}}
      - {when: die <= 3, emit: fumbled, to: attacker, pass: [target]}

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
          - roll: {speed: 1d100}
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
  hero: {max_hp: 22, skill: 75, defence: 20, weapon: sword}
  bandit: {max_hp: 20, skill: 70, defence: 15, weapon: sword}
  goblin: {max_hp: 8}
