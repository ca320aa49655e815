# Everyone from the author's example of play but the jaguar, in one fight.
format: 1
ruleset: bhakashal
inputs: {unaware: [house]}
sides:
  intruder: [roluk]
  house:
    - {like: wayar, opening: charge}
    - {like: guard, count: 2}
tactics:
  roluk: {target: {highest: option.level if option.level > 0 else null}}    # Wayar first, and then either guard
