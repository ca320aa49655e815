format: 1
name: conditions
sheet:
  hp: {type: int, default: 10}
  skill: {type: int, default: 5}
  ac: {type: int, default: 4}
  log: {list_of: text, default: []}
  total: {type: int, formula: self.skill * 2}
events: [ping]
conditions:
  weak: {inputs: {by: {type: int, default: 1}}, stacking: stack, modifiers: {skill: -by, ac: 1}}
  dazed: {inputs: {by: int}, modifiers: {skill: -by}}
  stunned: {overrides: {ac: 10}}
  frozen: {overrides: {ac: 12}}
  winded: {while: self.hp < 5, modifiers: {skill: -2}}
  first:
    inputs: {tag: text}
    stacking: stack
    triggers:
      ping: [{set: {self.log: "self.log + [tag]"}}]
      expired: [{set: {self.log: "self.log + ['expired']"}}]
  second:
    triggers:
      ping:
        - set: {self.log: "self.log + ['second']"}
        - {apply: third, to: self, until: ping}
        - {remove: second, from: self, only: instance}
  third:
    triggers:
      ping: [{set: {self.log: "self.log + ['third']"}}]
actions:
  pile:
    inputs: {who: combatant}
    steps:
      - {apply: weak, to: who, with: {by: 3}}
      - {apply: weak, to: who}
      - {apply: dazed, to: who, with: {by: 9}}
      - {apply: dazed, to: who, with: {by: 2}}
  override:
    inputs: {who: combatant}
    steps: [{apply: frozen, to: who}, {apply: stunned, to: who}]
  shed:
    inputs: {who: combatant}
    steps: [{remove: weak, from: who, only: "who.conditions.weak[0]"}]
  cure:
    inputs: {who: combatant}
    steps: [{remove: weak, from: who}, {remove: first, from: who}]
  hurt:
    inputs: {who: combatant, by: int}
    steps: [{set: {who.hp: who.hp - by}}]
  mark:
    inputs: {who: combatant, counter: {type: combatant, default_from: who}}
    steps:
      - {apply: first, to: who, with: {tag: ('old')}, until: ping, times: 2, of: counter}
  crowd:
    inputs: {who: combatant}
    steps:
      - {apply: second, to: who}
      - {apply: first, to: who, with: {tag: ('old')}}
      - {apply: first, to: who, with: {tag: ('new')}}
  ping:
    inputs: {who: combatant}
    steps: [{emit: ping, to: who}]
roster: {a: {}, b: {}, sickly: {conditions: [stunned, {weak: {by: 4}}]}}
examples:
  - name: every stacked instance modifies, a replaced one does not, and the last override declared wins
    sides: {one: [a]}
    play:
      - {do: pile, inputs: {who: a}, expect: {a.skill: -1, a.total: -2, a.ac: 6, "[w.by for w in a.conditions.weak]": [3, 1]}}
      - {do: shed, inputs: {who: a}, expect: {a.skill: 2}}
      - {do: override, inputs: {who: a}, expect: {a.ac: 12}}
      - {do: cure, inputs: {who: a}, expect: {a.skill: 3, a.conditions: [dazed, stunned, frozen]}}
  - name: a while condition comes and goes by itself
    sides: {one: [a]}
    play:
      - {do: hurt, inputs: {who: a, by: 6}, expect: {a.skill: 3, len(a.conditions.winded): 1}}
      - {do: hurt, inputs: {who: a, by: -1}, expect: {a.skill: 5, not a.conditions.winded: true}}
  - name: an event triggers, then counts, and running out fires expired
    sides: {one: [a]}
    play:
      - {do: mark, inputs: {who: a}}
      - {do: ping, inputs: {who: a}, expect: {a.log: [old], a.conditions: [first]}}
      - {do: ping, inputs: {who: a}, expect: {a.log: [old, old, expired], a.conditions: []}}
  - name: being removed does not fire expired
    sides: {one: [a]}
    play:
      - {do: mark, inputs: {who: a}}
      - {do: cure, inputs: {who: a}, expect: {a.log: []}}
  - name: of says whose event counts
    sides: {one: [a, b]}
    play:
      - {do: mark, inputs: {who: a, counter: b}}
      - {do: ping, inputs: {who: a}}
      - {do: ping, inputs: {who: b}, expect: {a.conditions: [first]}}
      - {do: ping, inputs: {who: b}, expect: {a.log: [old, expired]}}
  - name: triggers go as declared, oldest first, and skip what the event itself applied
    sides: {one: [a]}
    play:
      - {do: crowd, inputs: {who: a}}
      - {do: ping, inputs: {who: a}, expect: {a.log: [old, new, second], a.conditions: [first, third]}}
      - {do: ping, inputs: {who: a}, expect: {a.log: [old, new, second, old, new, third], a.conditions: [first]}}
  - {name: a sheet may start with conditions, action: hurt, inputs: {who: sickly, by: 0}, expect: {who.skill: 1, who.ac: 10}}
