format: 1
name: examples
actions:
  act: {inputs: {n: int}, steps: [{let: {twice: n * 2}}], outputs: [twice]}
examples:
  - {name: a, action: akt}                                      # error: Did you mean 'act'?
  - {name: b, action: act, inputs: {m: 1}}                      # error: has no input 'm'
  - {name: c, action: act, inputs: {n: 1}, expect: {twise: 2}}  # error: Did you mean 'twice'?
