# yaml-language-server: $schema=../schemas/ruleset.schema.json
format: 1
name: dice-pool
title: A small dice-pool game
about: Roll a handful of d10s and count the high ones. Wounds take dice away.

constants:
  success_on: 7                 # the lowest face that counts
  down_at: 7                    # wounds that end one's fight

sheet:
  melee: {type: int, min: 1, about: Dice to attack with.}
  dodge: {type: int, min: 1, about: Dice to defend with.}
  wits: {type: int, default: 2, about: Added to initiative.}
  weapon: {type: int, default: 0, about: Extra wounds on a hit.}
  wounds: {type: int, default: 0, min: 0, show: true}
  level: {row_of: wound_levels, formula: "wound_levels[self.wounds]"}
  state: {type: text, formula: self.level.label, show: true}

tables:
  wound_levels:
    columns: {label: text, penalty: int}
    rows:
      0:   [unhurt, 0]
      1-2: [bruised, -1]
      3-4: [bleeding, -2]
      5+:  [maimed, -4]

conditions:
  wounded:                      # comes and goes with the wounds, and shrinks both pools
    while: self.wounds > 0
    modifiers: {melee: self.level.penalty, dodge: self.level.penalty}

roster:
  duelist: {melee: 6, dodge: 4, wits: 3, weapon: 1}
  bruiser: {melee: 5, dodge: 2, weapon: 2}
  urchin: {melee: 3, dodge: 3}

actions:
  pool:
    inputs: {dice: int}
    explain: [successes]
    steps:
      - let: {size: "max(1, dice)"}         # however hurt, one always has a die
      - roll:
          successes: (size)d10cs>=(success_on)
        ask: "for successes of {success_on} or more"
    outputs: [successes]
  attack:
    inputs: {attacker: combatant, target: combatant}
    steps:
      - say: "{attacker} attacks {target}"
      - {call: pool, with: {dice: attacker.melee}, as: strike}
      - say: "{target} dodges"
      - {call: pool, with: {dice: target.dodge}, as: defence}
      - let: {margin: strike.successes - defence.successes}
      - if: margin > 0          # a tie goes to the defender
        then:
          - let: {harm: margin + attacker.weapon}
          - set: {target.wounds: target.wounds + harm}
          - say: "{target} is {target.state}"
        else:
          - say: No harm done
    outputs: [margin]
  first_aid:                    # each success mends a wound
    inputs: {healer: combatant, patient: combatant}
    steps:
      - {require: patient.wounds > 0, otherwise: "{patient} is not hurt."}
      - say: "{healer} tends {patient}"
      - {call: pool, with: {dice: healer.wits + healer.level.penalty}, as: care}
      - set:
          patient.wounds: max(0, patient.wounds - care.successes)
  initiative:
    internal: true
    steps:
      - each: who
        in: "[who for who in everyone if not is_out(who)]"
        do:
          - roll: {speed: 1d10 + who.wits}
          - {turn: who, at: speed}
  take_turn:
    internal: true
    inputs: {actor: combatant}
    steps:
      - {choose: target, from: foes(actor)}
      - {call: attack, pass: [target], with: {attacker: actor}}

fight: {order: initiative, first: highest, turn: take_turn, out: self.wounds >= down_at}

examples:
  - {name: sevens and up count, action: pool, inputs: {dice: 4}, rolls: [6, 7, 10, 1], expect: {successes: 2}}
  - name: the margin and the weapon make the wounds
    action: attack
    inputs: {attacker: duelist, target: bruiser}
    rolls: [7, 8, 9, 1, 2, 3, 10, 4]      # 3 successes against 1
    expect: {margin: 2, target.wounds: 3, target.state: bleeding, target.melee: 3}
  - name: three wounds cost two dice, and a tie does no harm
    action: attack
    inputs: {attacker: {like: duelist, wounds: 3}, target: bruiser}
    rolls: [9, 1, 2, 3, 8, 4]
    expect: {margin: 0, target.wounds: 0}
  - name: a pool never falls below one die
    action: attack
    inputs: {attacker: {like: urchin, wounds: 5}, target: bruiser}
    rolls: [10, 1, 2]
    expect: {margin: 1, target.wounds: 1}
  - name: first aid gives the dice back
    action: first_aid
    inputs: {healer: duelist, patient: {like: urchin, wounds: 2}}
    rolls: [7, 8, 9]
    expect: {patient.wounds: 0, patient.melee: 3}
  - {name: nothing to mend, action: first_aid, inputs: {healer: duelist, patient: urchin}, refused: true}
  - name: striking first weakens the answer
    sides: {home: [duelist], away: [bruiser]}
    play:
      - {start: true, rolls: [5, 5]}
      - {auto: turn, rolls: [7, 8, 1, 2, 3, 4, 5, 6], expect: {bruiser.wounds: 3}}
      - {do: attack, inputs: {attacker: bruiser, target: duelist}, rolls: [7, 1, 1, 2, 2, 2, 2],
         expect: {duelist.wounds: 3}}
