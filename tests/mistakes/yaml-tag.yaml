format: 1
name: yaml-tag
about: !!python/object/apply:os.getcwd []    # error: tags don't work
