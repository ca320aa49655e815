format: 1
name: yaml-indent
constants:
    a: [1]
  b: 2                                       # error: Line it up
