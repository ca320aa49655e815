format: 1
name: fields
constants:
  base: &base 2
  half: {value: 1/2, type: number, basis: inferred}
  padded: 08
  words: [no, on, "1:30"]
sheet:
  level: {type: int, default: *base}
  full: {type: int, default_from: self.level * 10}
  hp: {type: int, default_from: self.full}
  wounds: {type: int, formula: self.full - self.hp}
  strength: {type: int, default: 3}
  wit: {type: int, default: 5}
  arms: {list_of: {row_of: weapons}, default: [knife, sword]}
  mount: {type: combatant, optional: true}
  wound_table: {table_like: cuts, default: cuts}
tables:
  weapons:
    columns:
      damage: dice
      most: {type: int, default_from: highest(self.damage)}
    rows: {knife: [1d4], sword: {damage: 2-7}}
  cuts: {columns: {harm: int}, rows: {1-5: [1], 6+: [2]}}
  burns: {columns: {harm: int}, rows: {1+: [9]}}
actions:
  look:
    inputs:
      who: combatant
      weapon: {from: who.arms}
      attribute: {one_of: [strength, wit], default: strength}
      reach: {type: int, default_from: weapon.most + extra}
      extra: {type: int, default: 1}
  fence:
    inputs:
      who: combatant
      weapon: {from: who.arms, default: sword}
  pair:
    inputs: {one: combatant, others: {list_of: combatant}}
    steps: [{set: {one.hp: 1}}]
roster:
  plain: &plain {level: 1}
  merged: {<<: *plain, wit: 9}
  elder: {like: plain, level: 5}
  smith: {arms: [{like: sword, damage: 1d10}], wound_table: burns, mount: elder}
examples:
  - name: YAML is read as people mean it
    action: look
    inputs: {who: merged}
    expect: {padded: 8, half: 0.5, words: [no, on, "1:30"], len(words): 3, who.level: 1, who.wit: 9}
  - name: a default is worked out after like
    action: look
    inputs: {who: elder}
    expect: {who.full: 50, who.hp: 50, who.wounds: 0, who.mount: null}
  - name: and after every name.field=
    action: look
    inputs: {who: elder, who.level: 7, who.hp: 60}
    expect: {who.full: 70, who.wounds: 10}
  - name: from takes the first item, and other inputs can use it
    action: look
    inputs: {who: plain}
    expect: {weapon: knife, reach: 5, "who[attribute]": 3, "who.wound_table[6].harm": 2}
  - name: from is named by its key, as a person types it
    action: look
    inputs: {who: plain, weapon: Sword, attribute: WIT, extra: "+2"}
    expect: {weapon.key: sword, reach: 9, "who[attribute]": 5}
  - name: a row like another has its own cells, and compares by value
    action: look
    inputs: {who: smith}
    expect:
      weapon.most: 10
      weapon == weapons['sword']: false
      weapon == who.arms[0]: true
      who.wound_table[6].harm: 9
      who.mount.level: 5
      len(everyone): 1
  - name: a default of from is a key in the list too
    action: fence
    inputs: {who: smith}
    expect: {weapon.most: 10}
  - name: outside a fight each input is a side, and the same entry twice is two copies
    action: pair
    inputs: {one: plain, others: "plain,elder"}
    expect:
      one.hp: 1
      others[0].hp: 10
      one.name: plain
      sides: [one, others]
      len(foes(one)): 2
      allies(others[0]): [elder]
      this_round: 1
