format: 1
name: duel
about: The plain duel that the benchmarks time, against the same fight written for other tools.

constants:
  to_hit: 5
  blade: 1d6+1
  strength: 4

sheet:
  hp: int

tables:
  bands:
    rows: {14 or less: miss, 15-19: half, 20-24: hit, 25+: critical}

actions:
  attack:
    inputs: {attacker: combatant, target: combatant}
    steps:
      - roll: {total: 1d20 + to_hit}
      - let:
          result: bands[total]
      - if: result != 'miss'
        then:
          - roll:
              base: highest(blade) if result == 'critical' else blade
          - set:
              target.hp: target.hp - (base // 2 if result == 'half' else base) - strength

  take_turn:
    inputs: {actor: combatant}
    steps:
      - choose: target
        from: foes(actor)
      - call: attack
        with: {attacker: actor, target: target}

fight:
  turn: take_turn
  out: self.hp <= 0
