format: 1
name: reactions
about: Events that carry values, ends of conditions, a changing fight, and tactics.
sheet:
  hp: {type: int, default: 10}
  speed: {type: int, default: 1}
  ends: {list_of: text, default: []}
events:
  - hurt: {inputs: {harm: int, by: combatant, fire: {type: bool, default: false}}, outputs: [harm]}
conditions:
  warded: {triggers: {hurt: [{when: not fire, let: {harm: harm // 2}}]}}
  armored: {inputs: {by: int}, triggers: {hurt: [{let: {harm: harm - by}}]}}
  thorny: {triggers: {hurt: [{change: {by.hp: -harm}}]}}
  focused:
    triggers:
      expired: [{change: {self.ends: "['expired']"}}]
      fight_start: [{change: {self.ends: "['joined']"}}]
    on_end: [{change: {self.ends: "['ended']"}}]
actions:
  strike:
    inputs: {actor: combatant, fire: {type: bool, default: false}}
    steps:
      - {choose: target, from: foes(actor)}
      - {emit: hurt, to: target, with: {harm: 8, by: actor}, pass: [fire], as: after}
      - change: {target.hp: -after.harm}
  focus: {inputs: {who: combatant}, steps: [{apply: focused, to: who, rounds: 0}]}
  relax: {inputs: {who: combatant}, steps: [{remove: focused, from: who}]}
  summon: {inputs: {who: combatant}, outputs: [pet], steps: [{join: wolf, side: who.side, as: pet}]}
  botch: {inputs: {who: combatant}, steps: [{join: wolf, side: who.side}, {require: false}]}
  charm: {inputs: {who: combatant, target: combatant}, steps: [{set: {target.side: who.side}}]}
  slow: {inputs: {who: combatant, by: int}, steps: [{delay: who, by: by}]}
  order: {steps: [{each: one, in: everyone, do: [{turn: one, at: one.speed}]}]}
fight:
  order: order
  turn: strike
  first: highest
  out: self.hp <= 0
  winner: sides[-1] if this_round == 3 else null
roster:
  ann: {speed: 9}
  bo: {speed: 5}
  cy: {speed: 3}
  wolf: {hp: 4, conditions: [focused]}
examples:
  - name: each trigger sees what the one before it left, and a condition's own input hides the event's
    sides: {a: [ann], b: [{like: bo, conditions: [thorny, {armored: {by: 1}}, warded]}]}
    play:
      - {do: strike, inputs: {actor: ann}, expect: {bo.hp: 7, ann.hp: 7}}
      - {do: strike, inputs: {actor: ann, fire: true}, expect: {bo.hp: 0, ann.hp: 0}}
  - name: on_end runs on removal and after expired, but not on being replaced
    sides: {a: [ann], b: [bo]}
    play:
      - {start: true}
      - {do: focus, inputs: {who: ann}}
      - {do: focus, inputs: {who: ann}, expect: {ann.ends: []}}
      - {do: relax, inputs: {who: ann}, expect: {ann.ends: [ended]}}
      - {do: focus, inputs: {who: bo}}
      - {next: true}
      - {next: true, expect: {bo.ends: [expired, ended]}}
  - name: newcomers are numbered, get fight_start, and act from the next round
    sides: {a: [ann], b: [{like: bo, hp: 99}]}
    play:
      - {start: true}
      - {do: botch, inputs: {who: ann}, refused: true, expect: {len(everyone): 2}}
      - {do: summon, inputs: {who: ann}, expect: {pet: wolf, pet.ends: [joined], pet.side: a}}
      - {do: summon, inputs: {who: ann}, expect: {pet: wolf_2}}
      - {auto: round, expect: {bo.hp: 91}}
      - {auto: turn, expect: {bo.hp: 83}}
  - name: a change of sides can end the fight
    sides: {a: [ann], b: [bo]}
    play:
      - {start: true}
      - {do: charm, inputs: {who: ann, target: bo}, expect: {foes(ann): [], allies(ann): [bo]}}
      - {auto: end, expect: {this_round: 1, ann.hp: 10}}
  - name: a delay is later whichever end goes first
    sides: {a: [ann], b: [bo], c: [cy]}
    play:
      - {start: true}
      - {do: slow, inputs: {who: bo, by: 3}}
      - {next: true}
      - {auto: turn, choices: {target: bo}, expect: {bo.hp: 2}}
      - {auto: turn, choices: {target: cy}, expect: {cy.hp: 2, this_round: 2}}
  - name: winner ends the fight with both sides standing
    sides: {a: [{like: ann, hp: 99}], b: [{like: bo, hp: 99}]}
    play:
      - {start: true}
      - {auto: end, expect: {this_round: 3, ann.hp: 83}}
  - name: spread, the lowest, and the narrowest tactic wins
    sides: {a: [{like: ann, count: 3}], b: [{like: bo, hp: 30}, {like: cy, hp: 20}]}
    tactics: {a: {target: spread}, ann_3: {target: {lowest: option.hp}}, b: {target: [nobody, ann_2]}}
    play:
      - {start: true}
      - {auto: round, expect: {bo.hp: 22, cy.hp: 4, ann_2.hp: -6, ann_1.hp: 10}}
