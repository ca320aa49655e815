# yaml-language-server: $schema=../schemas/ruleset.schema.json
format: 1
name: hit-locations
title: Dents and Bruises
about: Every blow lands on one part of the body, and the armor there wears away.

rules:
  Striking:
    1: Roll 2d6 and add your skill. You hit if that reaches the target's defence.
    2: A d6 says where the blow lands. Or aim, which costs 2 from the roll, and name the part yourself.
  Armor:
    3: The armor on that part comes off the weapon's damage. What is left comes off the part's health.
    4: A blow that gets through armor wears it down by 1.
  Injuries:
    5: A part with no health is useless. Losing the arms costs you 2 skill, and the legs 2 defence.
    6: If it is the head or the chest, you are out of the fight.

constants:
  cost_of_aiming: 2

tables:
  body_parts:                   # as they are on someone bare and unhurt
    columns: {health: int, armor: {type: int, default: 0}}
    rows:
      head:  {health: 4}
      chest: {health: 7}
      arms:  {health: 4}
      legs:  {health: 5}
  location:
    roll: 1d6
    type: {row_of: body_parts}
    rows: {1-2: legs, 3: arms, 4-5: chest, 6: head}
  weapons:
    columns: {damage: dice}
    rows: {cudgel: [1d6], billhook: [1d8+1]}

sheet:
  skill: {type: int, show: true}
  defence: {type: int, default: 8, show: true}
  weapon: {row_of: weapons}
  body:                         # everyone has their own copy of each part
    list_of: {row_of: body_parts}
    default: [head, chest, arms, legs]
  # For `fight status`: the parts' numbers, from the head down.
  health: {list_of: int, formula: "[part.health for part in self.body]", show: true, quiet: true}
  armor:  {list_of: int, formula: "[part.armor for part in self.body]", show: true, quiet: true}

conditions:                     # these come and go by themselves
  fumbling: {while: "self.body['arms'].health == 0", modifiers: {skill: -2}}
  limping:  {while: "self.body['legs'].health == 0", modifiers: {defence: -2}}

roster:
  poacher: {skill: 2, weapon: cudgel}
  gatekeeper:
    skill: 1
    weapon: billhook
    body: [{like: head, armor: 2}, {like: chest, armor: 3}, arms, legs]

actions:
  strike:
    about: Swing at someone. Give `aim` to pick the part.
    inputs:
      attacker: combatant
      target: combatant
      aim: {row_of: body_parts, optional: true}
    explain: [to_hit, hit, part, damage, harm]
    steps:
      - say: "{attacker} swings a {attacker.weapon} at {target}"
      - let:
          aiming: 0 if aim == null else cost_of_aiming
      - roll: {to_hit: 2d6 + attacker.skill - aiming}
        ask: "to hit {target}"
      - let: {hit: to_hit >= target.defence}
      - if: hit
        then:
          - if: aim == null
            then:
              - roll: {part: location}
                ask: where the blow lands
            else:
              - let: {part: aim}
          - say: "It lands on the {part}"
          - roll: {damage: attacker.weapon.damage}
            ask: "for the {attacker.weapon}'s damage"
          - let:
              armor: target.body[part].armor
              harm: max(0, damage - armor)
          - set:
              target.body[part].health: max(0, target.body[part].health - harm)
          - when: harm > 0 and armor > 0
            change:
              target.body[part].armor: -1
    outputs: [hit]
  take_turn:                    # what one does when nobody is playing them
    internal: true
    inputs: {actor: combatant}
    steps:
      - {choose: target, from: foes(actor), ask: whom to strike}
      - {call: strike, with: {attacker: actor, target: target}}

fight:                          # everyone acts in the order that the encounter lists them
  turn: take_turn
  out: self.body['head'].health == 0 or self.body['chest'].health == 0

examples:
  - name: a blow that gets through wears the armor
    covers: [1, 2, 3, 4]
    action: strike
    inputs: {attacker: poacher, target: gatekeeper}
    rolls: [3, 3, 4, 5]         # 6 + 2 hits; 4 is the chest; 5 damage less 3 armor is 2
    expect: {"target.body['chest'].health": 5, "target.body['chest'].armor": 2}
  - name: a blow that is stopped leaves no mark
    covers: [3, 4]
    action: strike
    inputs: {attacker: poacher, target: gatekeeper}
    rolls: [3, 3, 6, 2]         # 6 is the head; 2 damage less 2 armor is nothing
    expect: {"target.body['head'].health": 4, "target.body['head'].armor": 2}
  - name: aiming turns the same roll into a miss
    covers: [2]
    action: strike
    inputs: {attacker: poacher, target: gatekeeper, aim: legs}
    rolls: [3, 3]
    expect: {hit: false}
  - name: legs, arms, and then the head
    covers: [5, 6]
    sides: {gate: [gatekeeper], woods: [poacher]}
    play:
      - {start: true}
      - {do: strike, inputs: {attacker: gatekeeper, target: poacher, aim: legs}, rolls: [4, 5, 4], expect: {poacher.defence: 6}}
      - {auto: turn, rolls: [2, 3, 3, 3], expect: {poacher.skill: 0}}       # 5 + 1 now hits; 3 + 1 damage to the arms
      - {auto: round, rolls: [4, 3]}                                        # 7 + 0 misses
      - {auto: turn, rolls: [2, 3, 6, 3], expect: {is_out(poacher): true}}
