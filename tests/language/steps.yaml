format: 1
name: steps
sheet: {hp: {type: int, default: 10}, mana: {type: int, default: 3}}
tables:
  spells: {columns: {cost: int}, rows: {spark: [1], storm: [5]}}
actions:
  order:
    inputs: {who: combatant, pool: {one_of: [hp, mana], default: mana}}
    steps:
      - let: {a: 1, b: a + 1}
      - let: {a: b * 10}
      - set: {who.hp: a, who.mana: who.hp + 1}
      - set:
          who[pool]: who[pool] * 2
    outputs: [a]
  pick:
    steps:
      - {choose: limb, from: ['arm', 'leg']}
      - {choose: spell, from: spells, default: ('storm'), ask: "Which spell for the {limb}?"}
      - {choose: limb, from: ['arm', 'leg']}
    outputs: [limb, spell]
  nothing:
    steps: [{choose: n, from: range(0)}]
  loops:
    steps:
      - let: {found: [], best: null, total: 0}
      - each: n
        in: [3, 9, 4]
        do:
          - {when: best == null or n > best, let: {best: n}}
          - let: {found: "found + [n * 2]"}
      - while: total < 7
        do: [{roll: {total: total + 1d4}}]
      - if: total > 7
        then: [{let: {verdict: ('over')}}]
        else: [{let: {verdict: ('exact')}}]
    outputs: [found, best, verdict]
  factorial:
    inputs: {n: int}
    outputs: {product: int}
    steps:
      - let: {product: 1}
      - if: n > 1
        then:
          - {call: factorial, with: {n: n - 1}, as: smaller}
          - let: {product: n * smaller.product}
  cast:
    inputs: {who: combatant, spell: {row_of: spells}}
    steps:
      - set: {who.hp: who.hp - 1}
      - {call: pay, pass: [who], with: {cost: spell.cost}}
  pay:
    internal: true
    inputs: {who: combatant, cost: int}
    steps:
      - {require: who.mana >= cost, otherwise: "{who} lacks {cost - who.mana} mana"}
      - set: {who.mana: who.mana - cost}
roster: {mage: {}}
examples:
  - {name: let and set go in order, action: order, inputs: {who: mage}, expect: {a: 20, who.hp: 20, who.mana: 42}}
  - {name: the default or else the first option, action: pick, expect: {limb: arm, spell: storm}}
  - name: answers go in order
    action: pick
    choices: {limb: [arm, leg], spell: spark}
    expect: {limb: leg, spell: spark}
  - {name: no options is a refusal, action: nothing, refused: true}
  - {name: loops and branches, action: loops, rolls: [4, 2, 1], expect: {found: [6, 18, 8], best: 9, verdict: exact}}
  - {name: an action may call itself, action: factorial, inputs: {n: 6}, expect: {product: 720}}
  - name: a refusal reaches the callers, and no sheet has changed
    sides: {one: [mage]}
    play:
      - {do: cast, inputs: {who: mage, spell: storm}, refused: true, expect: {mage.hp: 10}}
      - {do: cast, inputs: {who: mage, spell: spark}, expect: {mage.hp: 9, mage.mana: 2}}
