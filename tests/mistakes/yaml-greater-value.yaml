format: 1
name: yaml-greater-value
about: >= 5 players                          # error: starts with '>'
