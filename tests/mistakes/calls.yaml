format: 1
name: calls
actions:
  helper:
    inputs: {n: int}
    steps: [{let: {twice: n * 2}}]
    outputs: [twice]
  act:
    steps:
      - call: helper                         # error: needs 'n'
      - {call: helper, with: {m: 1}}         # error: has no input 'm'
      - {call: helper, with: {n: 1}, as: r}
      - let: {a: r.twise}                    # error: Did you mean 'twice'?
  again:
    steps: [{call: again, as: r}, {let: {total: 1}}]
    outputs: [total]                         # error: must declare its outputs as fields
