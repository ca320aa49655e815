format: 1
name: includes-outside
include: [../language/tables.yaml]           # error: outside the ruleset's folder
