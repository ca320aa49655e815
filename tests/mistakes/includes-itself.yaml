format: 1
name: includes-itself
include: [includes-itself.yaml]              # error: can't include itself
