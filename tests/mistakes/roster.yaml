format: 1
name: roster
sheet: {hp: {type: int, min: 1}, size: {one_of: [small, large], default: small}}
roster:
  none: {size: large}                        # error: needs hp
  low: {hp: 0}                               # error: at least 1
  odd: {hp: 1, size: larg}                   # error: Did you mean 'large'?
  extra: {hp: 1, hpp: 2}                     # error: Did you mean 'hp'?
  copy: {like: nobody}                       # error: no roster entry called 'nobody'
