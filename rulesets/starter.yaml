format: 1
name: starter
about: A small game to make your own. Change anything, then run 'rulewright test' on this file.

# Numbers with names. Steps use the names, so a number is changed in one place.
constants:
  high_ground_bonus: 2

# What every combatant has.
sheet:
  full_health: {type: int, min: 1}
  health: {type: int, default_from: self.full_health, show: true}
  skill: {type: int, default: 0}
  weapon: {row_of: weapons, default: club}

tables:
  weapons:                       # with columns, a row is a list in their order
    columns: {damage: dice}
    rows:
      club:  [1d4]
      spear: [1d8]

  blows:                         # ranges, as a book prints them
    rows:
      9 or less: miss
      10-19:     hit
      20+:       crushing

conditions:
  shaken:
    modifiers: {skill: -2}       # counted in whenever skill is read

actions:
  attack:
    about: One blow with the weapon in hand.
    inputs:
      attacker: combatant
      target: combatant
      high_ground: {type: bool, default: false}
    steps:
      - say: "{attacker} attacks {target} with a {attacker.weapon}"
      - roll:                    # only 'roll' throws dice
          die: 1d20
      - id: total                # an id lets a house rule patch this step
        let:
          total: die + attacker.skill + (high_ground_bonus if high_ground else 0)
          result: blows[total]
          damage: 0
      - when: result != 'miss'   # text in an expression has quotes
        roll:
          damage: attacker.weapon.damage
      - when: result == 'crushing'
        apply: shaken
        to: target
        rounds: 1
      - set:
          target.health: target.health - damage
    outputs: [total, result, damage]

  take_turn:                     # what a combatant does when nobody is playing it
    internal: true
    inputs: {actor: combatant}
    steps:
      - choose: target
        from: foes(actor)
      - call: attack
        with: {attacker: actor, target: target}

fight:
  turn: take_turn                # with no 'order', they act as the encounter lists them
  out: self.health <= 0

# Ready sheets. Try: rulewright resolve -r THIS_FILE attack attacker=hero target=bandit
roster:
  hero:   {full_health: 12, skill: 3, weapon: spear}
  bandit: {full_health: 7}

# Worked examples, which 'rulewright test' runs. 'resolve --as-example' writes one for you.
examples:
  - name: a crushing blow shakes the target
    action: attack
    inputs: {attacker: hero, target: bandit, high_ground: true}
    rolls: [15, 4]
    expect: {total: 20, result: crushing, target.health: 3, target.skill: -2}

  - name: a round of a fight
    sides: {heroes: [hero], outlaws: [bandit]}
    play:
      - {start: true}
      - {auto: round, rolls: [2, 12, 3], expect: {hero.health: 9, this_round: 2}}
