format: 1
name: names
constants: {bonus: 2}
sheet: {hp: int, skill: int}
tables:
  weapons: {columns: {damage: dice}, rows: {knife: [1d4]}}
conditions: {blinded: {}}
actions:
  attack:
    inputs: {target: combatant, weapon: {row_of: weapons}}
    steps:
      - let: {a: bonsu + 1}                  # error 18: Did you mean 'bonus'?
      - let: {b: target.skil}                # error 25: Did you mean 'skill'?
      - let: {c: weapon.dammage}             # error: Did you mean 'damage'?
      - let: {d: flor(1 / 2)}                # error: Did you mean 'floor'?
      - let: {e: hp}                         # error: Say whose, as in 'target.hp'
      - let: {f: target.conditions.blind}    # error: Did you mean 'blinded'?
      - let: {bonus: 1}                      # error: already the name of a constant
      - let: {weapons: 1}                    # error: already the name of a table
      - let: {d6: 1}                         # error: can't be a name
      - let: {g: a + b + c}
      - {apply: blindd, to: target}          # error: Did you mean 'blinded'?
      - {emit: turn_ended, to: target}       # error: Did you mean 'turn_end'?
      - call: atack                          # error: Did you mean 'attack'?
      - say: "{target.nam} falls"            # error 23: Did you mean 'name'?
      - let: {h: True}                       # error: Did you mean true?
    outputs: [dammage]                       # error: No step binds the output
