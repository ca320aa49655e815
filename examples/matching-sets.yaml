# yaml-language-server: $schema=../schemas/ruleset.schema.json
format: 1
name: matching-sets
title: Birds of a Feather
about: Roll a handful of d8s and look for dice that match. How many match says how hard; their number says how deft.

rules:
  Sets:
    1: Roll your pool of d8s. Dice that show the same number make a set.
    2: A set's width is how many dice are in it, and its height is their number. Three 5s are 3 wide and 5 high.
    3: Keep one set. If you have several, choose between the widest and the highest.
  Blows:
    4: An attack with no set misses. Otherwise the target rolls to parry.
    5: A parry that is at least as high as the attack takes its own width off the attack's.
    6: Each point of width that is left costs the target 1 vigor. With none, you are out.
    7: With 2 vigor or less you are flagging, and roll one die fewer.

sheet:
  attack_dice: {type: int, min: 2, max: 10}
  parry_dice: {type: int, min: 2, max: 10}
  vigor: {type: int, default: 6, show: true}

conditions:
  flagging:
    while: self.vigor <= 2
    modifiers: {attack_dice: -1, parry_dice: -1}

roster:
  heron: {attack_dice: 5, parry_dice: 4}
  magpie: {attack_dice: 4, parry_dice: 3, vigor: 5}

functions:
  matches:                      # the numbers that came up more than once
    inputs: {dice: {list_of: int}}
    is: "[number for number in unique(dice) if count(dice, number) >= 2]"
  greatest_width:
    inputs: {dice: {list_of: int}}
    is: max([count(dice, number) for number in dice])
  widest:                       # the number that came up most; in a tie, the higher
    inputs: {dice: {list_of: int}}
    is: max([number for number in dice if count(dice, number) == greatest_width(dice)])

actions:
  find_set:
    about: Roll a pool and keep one set. With no set, width and height are 0.
    inputs:
      who: combatant
      pool: {type: int, min: 1, max: 10}
      purpose: {type: text, default: for a set}
    explain: [dice]
    steps:
      - roll: {dice: faces((pool)d8)}
        ask: "{purpose}"
      - if: matches(dice)
        then:
          - choose: height
            from: unique([widest(dice), max(matches(dice))])
            ask: "which number to keep from {dice}"
          - let:
              width: count(dice, height)
          - say: "{who} has a set {width} wide and {height} high"
        else:
          - let: {width: 0, height: 0}
          - say: "{who} has no set"
    outputs: [width, height]
  attack:
    inputs: {attacker: combatant, target: combatant}
    explain: [harm]
    steps:
      - say: "{attacker} attacks {target}"
      - call: find_set
        with: {who: attacker, pool: attacker.attack_dice, purpose: ('to attack')}
        as: blow
      - if: blow.width > 0
        then:
          - call: find_set
            with: {who: target, pool: target.parry_dice, purpose: ('to parry')}
            as: parry
          - if: parry.height >= blow.height
            then:
              - say: The parry is high enough
              - let:
                  harm: max(0, blow.width - parry.width)
            else:
              - say: The blow gets past
              - let: {harm: blow.width}
          - set:
              target.vigor: max(0, target.vigor - harm)
    outputs:
      harm: {type: int, default: 0}
  take_turn:                    # what one does when nobody is playing them
    internal: true
    inputs: {actor: combatant}
    steps:
      - {choose: target, from: foes(actor), ask: whom to attack}
      - {call: attack, with: {attacker: actor, target: target}}

fight:                          # everyone acts in the order that the encounter lists them
  turn: take_turn
  out: self.vigor <= 0

examples:
  - name: the widest set is kept unless you say otherwise
    covers: [1, 2, 3]
    action: find_set
    inputs: {who: heron, pool: 5}
    rolls: [2, 7, 2, 7, 2]
    expect: {width: 3, height: 2}
  - name: the highest set may be kept instead
    covers: [3]
    action: find_set
    inputs: {who: heron, pool: 5}
    rolls: [2, 7, 2, 7, 2]
    choices: {height: 7}
    expect: {width: 2, height: 7}
  - name: no set is a miss
    covers: [4]
    action: attack
    inputs: {attacker: magpie, target: heron}
    rolls: [1, 3, 5, 8]
    expect: {harm: 0, target.vigor: 6}
  - name: a parry just as high narrows the blow
    covers: [5, 6]
    action: attack
    inputs: {attacker: heron, target: magpie}
    rolls: [5, 5, 5, 1, 2,   5, 5, 8]       # three 5s against two
    expect: {harm: 1, target.vigor: 4}
  - name: a low parry is no help, and the answer is one die short
    covers: [6, 7]
    sides: {marsh: [heron], hedge: [magpie]}
    play:
      - {start: true}
      - {auto: turn, rolls: [6, 6, 6, 1, 2,   4, 4, 4], expect: {magpie.vigor: 2}}
      - {auto: turn, rolls: [8, 8, 1,   1, 2, 3, 4], expect: {heron.vigor: 4}}
