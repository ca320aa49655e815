format: 1
name: yaml-greater
tables:
  one:
    rows:
      >=25: critical                         # error: can't start with '>'
