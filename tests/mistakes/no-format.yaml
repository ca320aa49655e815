name: no-format                              # error: Add 'format: 1'
tables: {}
