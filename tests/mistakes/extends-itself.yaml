format: 1
name: extends-itself
extends: extends-itself.yaml                 # error: can't extend itself
