# yaml-language-server: $schema=../schemas/ruleset.schema.json
format: 1
name: d20
title: A small d20 game
about: Advantage, resistance, typed bonuses, concentration and a blast with a save for half.

sheet:
  max_hp: {type: int, min: 1}
  hp: {type: int, default_from: self.max_hp, show: true}
  ac: {type: int, show: true}
  skill: {type: int, about: Added to attack rolls.}
  reflex: {type: int, default: 0, about: Added to saves and to initiative.}
  weapon: {row_of: weapons}
  resists: {list_of: {row_of: damage_types}, default: []}
  vulnerable_to: {list_of: {row_of: damage_types}, default: []}
  blasts: {type: int, default: 0, min: 0, show: true}
  # Of each type of bonus only the best counts; different types add up. A blessing is 2 more.
  bonus:
    type: int
    formula: >-
      sum([max([0] + [boost.size for boost in self.conditions.boosted if boost.kind == kind]) for kind in bonus_types])
      + (2 if self.conditions.blessed else 0)

health: {field: hp, most: max_hp}

tables:
  damage_types:
    columns: {text: text}
    rows: {steel: [blades and points], fire: [flame and heat]}
  bonus_types:
    columns: {text: text}
    rows: {morale: [a rousing word], luck: [a charm]}
  weapons:
    columns: {damage: dice, kind: {row_of: damage_types}}
    rows: {sword: [1d8+2, steel], claws: [1d6+1, steel], torch: [1d8, fire]}

events:
  - struck:                     # damage is on its way, and a condition may change it
      inputs: {damage: int, kind: {row_of: damage_types}}
      outputs: [damage]
  - harmed:                     # damage has been taken
      inputs: {damage: int}

conditions:
  # These two react in this order: halve, rounding down, then double. So 7 under both is 6.
  resistant:
    while: self.resists
    quiet: true
    triggers:
      struck:
        - if: kind in self.resists
          then: [{say: "{self} resists {kind}"}, {let: {damage: damage // 2}}]
  vulnerable:
    while: self.vulnerable_to
    quiet: true
    triggers:
      struck:
        - if: kind in self.vulnerable_to
          then: [{say: "{self} is vulnerable to {kind}"}, {let: {damage: damage * 2}}]
  blessed:                      # the sheet's `bonus` reads it
    inputs: {by: combatant}
    stacking: stack
  concentrating:
    inputs: {ally: combatant}
    explain: [focus]
    triggers:
      harmed:
        - if: self.hp <= 0
          then: [{remove: concentrating, from: self}]
          else:
            - roll: {focus: 1d20 + self.bonus}
              ask: to keep concentrating
            - when: focus < max(10, damage // 2)
              remove: concentrating
              from: self
    on_end:                     # however the focus ends, this caster's blessing goes with it
      - each: blessing
        in: ally.conditions.blessed
        do:
          - {when: blessing.by == self, remove: blessed, from: ally, only: blessing}
  boosted:                      # it has no modifiers: the sheet's `bonus` reads its instances
    inputs: {kind: {row_of: bonus_types}, size: int}
    stacking: stack

roster:
  knight: {max_hp: 20, ac: 16, skill: 5, weapon: sword}
  mage: {max_hp: 12, ac: 12, skill: 2, reflex: 2, weapon: torch, blasts: 1}
  ghoul: {max_hp: 14, ac: 12, skill: 4, reflex: 1, weapon: claws}
  mummy: {max_hp: 24, ac: 11, skill: 4, weapon: claws, resists: [steel], vulnerable_to: [fire]}

actions:
  attack:
    inputs:
      attacker: combatant
      target: combatant
      advantage: {type: bool, default: false}
      disadvantage: {type: bool, default: false}
    steps:
      - say: "{attacker} attacks {target}"
      - roll:                   # the two cancel out
          die: 1d20 if advantage == disadvantage else 2d20kh if advantage else 2d20kl
      - let:
          total: die + attacker.skill + attacker.bonus
          hit: total >= target.ac
      - if: hit
        then:
          - roll: {damage: attacker.weapon.damage}
          - {call: hurt, pass: [target, damage], with: {kind: attacker.weapon.kind}}
    outputs: [total, hit]
  blast:
    inputs: {caster: combatant, targets: {list_of: combatant}, difficulty: {type: int, default: 13}}
    steps:
      - {require: caster.blasts > 0, otherwise: "{caster} has no blast left."}
      - say: "{caster} hurls fire at {targets}"
      - set: {caster.blasts: caster.blasts - 1}
      - roll: {fire: 3d6}       # one roll for all, then a save each
      - each: target
        in: targets
        do:
          - say: "{target} dives for cover"
          - roll: {save: 1d20 + target.reflex + target.bonus}
          - let: {saved: save >= difficulty, damage: fire // 2 if saved else fire}
          - {call: hurt, pass: [target, damage], with: {kind: ('fire')}}
  boost:
    inputs: {target: combatant, kind: {row_of: bonus_types}, size: {type: int, min: 1}}
    steps:
      - {apply: boosted, to: target, with: {kind: kind, size: size}, rounds: 2}
  bless:
    about: An ally gains 2 on attacks and saves, for as long as the caster concentrates.
    inputs: {caster: combatant, target: combatant}
    steps:
      - say: "{caster} blesses {target}"
      - {remove: concentrating, from: caster}       # one blessing at a time
      - {apply: concentrating, to: caster, with: {ally: target}, rounds: 10}
      - {apply: blessed, to: target, with: {by: caster}}
  hurt:
    inputs: {target: combatant, damage: int, kind: {row_of: damage_types}}
    steps:
      - {emit: struck, to: target, pass: [damage, kind], as: after}
      - set:
          target.hp: max(0, target.hp - after.damage)
      - {when: after.damage > 0, emit: harmed, to: target, with: {damage: after.damage}}
  initiative:
    internal: true
    steps:
      - each: who
        in: everyone
        do:
          - roll: {speed: 1d20 + who.reflex}
          - {turn: who, at: speed}
  take_turn:                    # blast a crowd if possible, or else attack
    internal: true
    inputs: {actor: combatant}
    steps:
      - if: actor.blasts > 0 and len(foes(actor)) > 1
        then:
          - {call: blast, with: {caster: actor, targets: foes(actor)}}
        else:
          - {choose: target, from: foes(actor)}
          - {call: attack, pass: [target], with: {attacker: actor}}

fight: {order: initiative, first: highest, turn: take_turn, out: self.hp <= 0}

examples:
  - name: advantage keeps the better die
    action: attack
    inputs: {attacker: knight, target: ghoul, advantage: true}
    rolls: [3, 7, 4]
    expect: {total: 12, hit: true, target.hp: 8}
  - name: disadvantage keeps the worse
    action: attack
    inputs: {attacker: knight, target: ghoul, disadvantage: true}
    rolls: [18, 6]
    expect: {total: 11, hit: false, target.hp: 14}
  - name: both together cancel
    action: attack
    inputs: {attacker: knight, target: mummy, advantage: true, disadvantage: true}
    rolls: [10, 5]              # 7 steel, resisted, is 3
    expect: {total: 15, target.hp: 21}
  - name: 7 damage under resistance and vulnerability is 6
    action: hurt
    inputs: {target: {like: mummy, resists: [fire]}, damage: 7, kind: fire}
    expect: {target.hp: 18}
  - name: bonuses of one type do not stack
    sides: {living: [knight], dead: [ghoul]}
    play:
      - {do: boost, inputs: {target: knight, kind: morale, size: 2}}
      - {do: boost, inputs: {target: knight, kind: morale, size: 1}, expect: {knight.bonus: 2}}
      - {do: boost, inputs: {target: knight, kind: luck, size: 1}}
      - {do: attack, inputs: {attacker: knight, target: ghoul}, rolls: [3], expect: {total: 11}}
  - name: a blast, saved against for half, and the answer to it
    sides: {living: [mage], dead: [ghoul, mummy]}
    play:
      - {start: true, rolls: [15, 10, 5]}
      - {auto: turn, rolls: [2, 3, 4, 12, 12], expect: {ghoul.hp: 10, mummy.hp: 6}}       # 9 halved; 9 doubled
      - {auto: turn, rolls: [8, 3], expect: {mage.hp: 8, mage.blasts: 0}}
  - name: a blessing ends with its caster's focus
    sides: {living: [mage, knight], dead: [ghoul]}
    play:
      - {do: bless, inputs: {caster: mage, target: knight}, expect: {knight.bonus: 2}}
      - {do: hurt, inputs: {target: mage, damage: 3, kind: steel}, rolls: [10], expect: {knight.bonus: 2}}
      - {do: hurt, inputs: {target: mage, damage: 3, kind: steel}, rolls: [9], expect: {knight.bonus: 0}}
  - name: a new blessing ends the last, and a fallen caster keeps none
    sides: {living: [mage, knight], dead: [ghoul]}
    play:
      - {do: bless, inputs: {caster: mage, target: mage}}
      - {do: bless, inputs: {caster: mage, target: knight}, expect: {mage.bonus: 0, knight.bonus: 2}}
      - {do: hurt, inputs: {target: mage, damage: 12, kind: fire}, expect: {knight.bonus: 0}}
  - name: one caster's lapse leaves another's blessing
    sides: {living: [mage, knight], dead: [ghoul]}
    play:
      - {do: bless, inputs: {caster: mage, target: knight}}
      - {do: bless, inputs: {caster: knight, target: knight}, expect: {knight.bonus: 2}}
      - {do: hurt, inputs: {target: mage, damage: 1, kind: steel}, rolls: [1],
         expect: {knight.bonus: 2, len(knight.conditions.blessed): 1}}
  - {name: no blast left, action: blast, inputs: {caster: knight, targets: [ghoul]}, refused: true}
