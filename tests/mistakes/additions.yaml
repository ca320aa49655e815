format: 1
name: additions
functions:
  one: {is: two()}  # error: A function can't call itself
  two: {is: one()}
  halved: {inputs: {n: int}, is: n // 2}
scene:
  clock: {type: int, default: 0}
sheet:
  hp: int
  brave: {type: bool, default: true}
  gear: {list_of: {row_of: tools}}
tables:
  tools: {columns: {wear: int}, rows: {knife: [0]}}
events:
  - hurt: {inputs: {harm: int, fire: bool}, outputs: [harm]}
  - turn_end: {inputs: {late: bool}}  # error: turn_end is built in
conditions:
  warded: {triggers: {hurt: [{let: {fire: false}}]}}  # error: list it in 'outputs'
  low: {while: self.hp < 2, on_end: [{say: Better}]}  # error: never runs out
roster:
  wolf: {hp: 1, gear: []}
actions:
  act:
    inputs: {who: combatant, tool: {from: who.gear}}
    explain: [harn]  # error: Did you mean 'harm'?
    steps:
      - let: {harm: halved(1 / 2)}  # error: Round it
      - let: {more: halved()}  # error: Write halved(n)
      - change: {tool.wear: 1}  # error: who.gear[tool].wear
      - change: {"who.gear['knif'].wear": 1}  # error: Did you mean 'knife'?
      - change: {who.brave: 1}  # error: Use 'set'
      - change: {scene.clok: 1}  # error: Did you mean 'clock'?
      - draw: {card: scene.clock}  # error: takes an item out of a list
      - roll: {dice: faces(2d6 + 1)}  # error: only dice joined by +
      - let: {best: max(faces(2d6))}  # error: Roll them first
      - {emit: hurt, to: who, with: {harm: 1}}  # error: needs 'fire'
      - draw: {piece: tool.wear}  # error: is only a copy
      - draw: {piece: who}  # error: Keep the deck in a list field
      - let: {edge: who.gear.knife.wear}  # error: For that row, write ['knife']
      - roll: {pool: faces(harm d8)}  # error: (harm)d8
      - roll: {hits: 5d10cs>=harm}  # error: d10cs>=(harm)
      - roll: {wins: 5d10 >= 8}  # error: write cs
      - {each: face, in: 3d6, do: [{say: One}]}  # error: faces(...)
      - {join: wulf, side: who.side}  # error: Did you mean 'wolf'?
      - {choose: deed}  # error: needs 'from' or 'options'
      - {roll: {die: 1d6}, for: who.hp}  # error: takes a combatant
fight:
  winner: 3  # error: 'winner' takes text
