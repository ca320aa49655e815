format: 1
name: yaml-twice
constants:
  bonus: 1
  bonus: 2                                   # error: written twice, on lines 4 and 5
