format: 1
name: yaml-colon
about: Beware: dragons                       # error: second ':'
