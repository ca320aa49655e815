format: 1
name: yaml-star
about: *very* short                          # error: double quotes
