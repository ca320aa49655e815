format: 1
name: paths
actions:
  act:
    inputs: {flag: bool}
    steps:
      - {when: flag, let: {a: 1}}
      - let: {b: a}                          # error: not every path
      - {if: flag, then: [{let: {c: 1, d: 1}}], else: [{let: {d: 2}}]}
      - let: {e: d}
      - let: {f: c}                          # error: not every path
      - {while: flag, do: [{let: {g: 1}}]}
    outputs: [g]                             # error: not every path
