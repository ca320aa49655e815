# yaml-language-server: $schema=../schemas/ruleset.schema.json
format: 1
name: card-initiative
title: Lantern Street
about: Cards say who goes first, heroes roll a wild die, and luck can soak up a wound.

rules:
  Cards:
    1: Each round, everyone still standing is dealt a card. The highest rank goes first.
    2: Dealt cards stay out. Whenever the deck is empty, shuffle them all back in.
  Tests:
    3: To test a trait, roll its die. A hero also rolls the wild die, a d6 that adds again on each 6, and keeps the better.
    4: Each wound takes 1 from your tests. Three wounds put you out.
  Wounds:
    5: To attack, test brawling. A 4 deals one wound, a 7 two, and a 10 three.
    6: The target may spend 1 luck to soak. Test grit, and read the same table for the wounds that are shrugged off.

constants:
  wild_die: 1d6!

tables:
  cards:
    columns: {rank: int}
    rows: {mouse: [1], cat: [2], hound: [3], thief: [4], bell: [5], lantern: [6], tower: [7], moon: [8]}
  wounding:
    rows: {3 or less: 0, 4-6: 1, 7-9: 2, 10+: 3}

scene:
  deck: {list_of: {row_of: cards}, default: [], quiet: true}

sheet:
  hero: {type: bool, default: false}
  brawling: dice
  grit: dice
  luck: {type: int, default: 0, min: 0, show: true}
  wounds: {type: int, default: 0, min: 0, show: true}

roster:
  lamplighter: {hero: true, brawling: 1d8, grit: 1d6, luck: 2}
  footpad: {brawling: 1d6, grit: 1d4}

actions:
  deal:
    internal: true
    explain: []
    steps:
      - each: who
        in: "[who for who in everyone if not is_out(who)]"
        do:
          - if: not scene.deck
            then:
              - say: The cards are shuffled
              - set: {scene.deck: cards}
          - draw: {card: scene.deck}
            ask: for a place in the round
          - {turn: who, at: card.rank}
  test:
    about: Roll one of your traits.
    inputs: {who: combatant, trait: {one_of: [brawling, grit]}}
    explain: [die, wild, result]
    steps:
      - roll:
          die: who[trait]
        ask: "for {trait}"
      - if: who.hero
        then:
          - roll: {wild: wild_die}
            ask: for the wild die
          - let:
              result: max(die, wild) - who.wounds
        else:
          - let: {result: die - who.wounds}
    outputs: [result]
  attack:
    inputs: {attacker: combatant, target: combatant}
    explain: [wounds, soaked]
    steps:
      - say: "{attacker} goes for {target}"
      - {call: test, with: {who: attacker, trait: ('brawling')}, as: blow}
      - let:
          wounds: wounding[blow.result]
      - when: wounds > 0 and target.luck > 0
        choose: answer
        for: target
        ask: "whether to spend luck against {wounds} wound(s)"
        options:
          soak:
            about: Spend 1 luck and test grit.
            steps:
              - say: "{target} spends luck to soak"
              - change: {target.luck: -1}
              - {call: test, with: {who: target, trait: ('grit')}, as: soak}
              - let:
                  soaked: wounding[soak.result]
                  wounds: max(0, wounds - soaked)
          take_it: {about: Keep your luck for later.}
      - set: {target.wounds: target.wounds + wounds}
        quiet: true
    outputs: [wounds]
  take_turn:                    # what one does when nobody is playing them
    internal: true
    inputs: {actor: combatant}
    steps:
      - {choose: target, from: foes(actor), ask: whom to attack}
      - {call: attack, with: {attacker: actor, target: target}}

fight: {order: deal, first: highest, turn: take_turn, out: self.wounds >= 3}

examples:
  - name: the wild die runs on, and a wound takes 1 off
    covers: [3, 4]
    action: test
    inputs: {who: {like: lamplighter, wounds: 1}, trait: brawling}
    rolls: [5, 6, 3]            # 5 on the d8; 6 and 3 on the wild die
    expect: {result: 8}
  - name: luck soaks up one wound of two
    covers: [5, 6]
    action: attack
    inputs: {attacker: {like: footpad, brawling: 1d8}, target: lamplighter}
    rolls: [7, 2, 4]            # 7 deals two; the wild 4 soaks one
    choices: {answer: soak}
    expect: {target.wounds: 1, target.luck: 1}
  - name: the moon goes before the cat, and both stay out of the deck
    covers: [1, 2]
    sides: {street: [lamplighter], alley: [footpad]}
    play:
      - {start: true, rolls: [cat, moon], expect: {len(scene.deck): 6}}
      - {auto: turn, rolls: [4], choices: {answer: take_it}, expect: {lamplighter.wounds: 1, lamplighter.luck: 2}}
      - {auto: turn, rolls: [8, 1, bell, mouse], expect: {footpad.wounds: 2, len(scene.deck): 4}}
