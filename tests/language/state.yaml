format: 1
name: state
about: Functions, menus, rows with a state of their own, the scene, and dice as faces.
functions:
  halved: {inputs: {n: int}, is: n // 2}
  quartered: {inputs: {n: int, least: {type: int, default: 1}}, is: "max(halved(halved(n)), least)"}
  abs: {inputs: {n: int}, is: 100}
  is_worn: {inputs: {who: combatant}, is: "any([tool.wear > 0 for tool in who.gear])"}
scene:
  clock: {type: int, default: 0}
  alarm_at: {type: int, default_from: self.clock + 3}
  is_late: {type: bool, formula: scene.clock >= scene.alarm_at}
  deck: {list_of: text, default: [ace, ace, king]}
sheet:
  hp: {type: int, default: 10}
  tool: {row_of: tools, default: knife}
  gear: {list_of: {row_of: tools}, default: [knife, rope, knife]}
  slots: {list_of: int, default: [2, 1]}
  tired: {type: bool, formula: is_worn(self)}
tables:
  tools:
    columns: {wear: {type: int, default: 0}, worth: {type: int, default_from: 5 - self.wear}}
    rows: {knife: {}, rope: {}}
roster:
  ann: {}
actions:
  nothing: {inputs: {who: {type: combatant, default: ann}}}
  wear:
    inputs: {who: combatant, thing: {from: who.gear}, by: {type: int, default: 1}}
    steps: [{change: {"who.gear[thing].wear": by, who.tool.wear: by, "who.slots[-1]": -1}}]
  swap:
    inputs: {who: combatant}
    steps: [{change: {who.gear: "-[who.gear['knife']]"}}, {change: {who.gear: "[who.tool]"}}]
  deal:
    outputs: [card]
    steps: [{draw: {card: scene.deck}}, {change: {scene.clock: 3}}]
  menu:
    inputs: {who: combatant}
    outputs: {deed: text, healed: {type: int, default: 0}}
    steps:
      - id: deed
        choose: deed
        options:
          heal: {when: who.hp < 10, steps: [{let: {healed: 2, deed: ('wait')}}, {change: {who.hp: healed}}]}
          wait: {steps: [{change: {who.hp: 100}}]}
  pools:
    inputs: {n: int}
    outputs: [mixed, kept, passed, held]
    steps:
      - roll:
          mixed: faces(2d6 + 1d8)
          kept: faces((2 * n)d6kl(n))
          passed: 3d10cs>=(n + 6)
          held: 2d6min2 + 2d6ma5
examples:
  - name: functions call each other, take defaults, and win over a built-in one
    action: nothing
    expect: {halved(7): 3, quartered(9): 2, quartered(2): 1, "quartered(2, 0)": 0, abs(-1): 100}
  - name: lists
    action: nothing
    expect:
      "sorted([3, 1, 2])": [1, 2, 3]
      "unique([2, 1, 2])": [2, 1]
      "count([2, 1, 2], 2)": 2
      "[1, 2, 3][:2]": [1, 2]
      "[1, 2, 3][-2:]": [2, 3]
      "[1, 2, 3][::-1]": [3, 2, 1]
  - name: one of two equal rows wears, and what is worked out from it follows
    action: wear
    inputs: {who: ann}
    expect: {"[tool.worth for tool in who.gear]": [4, 5, 5], who.tool.wear: 1, who.slots: [2, 0], who.tired: true}
  - name: a row picks its equal before the first with its key
    action: wear
    inputs: {who: {gear: [{like: knife, wear: 2}, knife]}, thing: "knife#2"}
    expect: {"[tool.wear for tool in who.gear]": [2, 1]}
  - name: a row answers to a name of its own
    action: wear
    inputs: {who: {gear: [knife, {like: knife, name: dirk}]}, thing: dirk}
    expect: {"[tool.wear for tool in who.gear]": [0, 1], "who.gear[1].name": dirk, "who.gear[1].key": knife}
  - name: a row that is mended equals its twin again
    sides: {one: [ann]}
    play:
      - {do: wear, inputs: {who: ann}, expect: {"ann.gear[0] == ann.gear[2]": false}}
      - {do: wear, inputs: {who: ann, by: -1}, expect: {"ann.gear[0] == ann.gear[2]": true, ann.tired: false}}
  - name: change adds to a list and takes from it
    action: swap
    inputs: {who: ann}
    expect: {who.gear: [rope, knife, knife]}
  - name: a draw takes one copy, and the scene has defaults and formulas
    action: deal
    inputs: {scene.clock: 2}
    rolls: [ace]
    expect: {card: ace, scene.deck: [ace, king], scene.alarm_at: 5, scene.is_late: true}
  - {name: an empty deck refuses, action: deal, inputs: {scene.deck: []}, refused: true}
  - name: a menu offers what holds, and runs only the option chosen
    action: menu
    inputs: {who: {hp: 5}}
    expect: {healed: 2, who.hp: 7}
  - {name: an output keeps its default, action: menu, inputs: {who: ann}, expect: {deed: wait, healed: 0}}
  - name: faces, counts and limits
    action: pools
    inputs: {n: 2}
    rolls: [2, 5, 8, 6, 1, 4, 3, 8, 7, 10, 1, 4, 6, 2]
    expect: {mixed: [8, 5, 2], kept: [3, 1], passed: 2, held: 13}
