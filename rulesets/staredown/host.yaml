# yaml-language-server: $schema=../../schemas/part.schema.json
# A bare old-school game with ascending AC. The duel rules use only what is marked "for duels".

constants:
  initiative_die: {value: 1d6, basis: inferred, about: One for each side; the higher goes first.}
  healing_per_level: {value: 1, basis: invented, about: Hit points that a day of rest restores for each level.}

sheet:
  # For duels.
  level: {type: int, default: 1, min: 0}
  max_hp: {type: int, min: 1}
  hp: {type: int, default_from: self.max_hp, show: true}
  base_to_hit: {type: int, default_from: "base_to_hit_by_level[self.level]"}
  attribute_bonus: {type: int, formula: self.strength_modifier}
  class_bonus: {type: int, default: 0, about: To hit with the weapon that he carries.}
  insight: {type: int, formula: "max(self.intelligence_modifier, self.wisdom_modifier)"}
  to_hit: {type: int, formula: self.true_skill, about: The bonus that he attacks with; holding back lowers it.}

  ac: {type: int, default: 10, show: true, about: Ascending; 10 is no armor.}
  save: {type: int, default_from: "save_by_level[self.level]", about: The one number for every saving throw.}
  strength_modifier: {type: int, default: 0, about: Added to hit and to damage.}
  intelligence_modifier: {type: int, default: 0}
  wisdom_modifier: {type: int, default: 0}
  weapon: {row_of: weapons, default: katana}

tables:
  attack_modifiers:
    about: What is added to the d20 of a normal attack or a first strike. Higher is better.
    take: sum
    inputs: {attacker: combatant, target: combatant}
    rows:
      drawing: {value: draw_penalty, when: not attacker.drawn and not attacker.fast_draw}
      held_back: {value: -attacker.newly_held_back, when: attacker.newly_held_back > 0}

  damage_modifiers:
    about: What is added to the damage of a hit, before any multiplier.
    take: sum
    inputs: {attacker: combatant, target: combatant}

  base_to_hit_by_level:
    about: A warrior's base to-hit bonus, by level. A character of another class has his own on his sheet.
    basis: invented
    rows:
      0-1: {value: 0, basis: inferred}
      2:   1
      3-4: 2
      5:   {value: 3, basis: published}
      6-7: 4
      8:   5
      9:   6
      10+: 7

  save_by_level:
    about: What a warrior's saving throw must reach, by level. A character of another class has his own on his sheet.
    basis: invented
    rows: {0: 15, 1: 14, 2: 13, 3: 12, 4: 11, 5: 10, 6: 9, 7: 8, 8: 7, 9: 6, 10+: 5}

  weapons:
    about: The damage of each weapon, before the strength modifier.
    basis: invented
    columns: {damage: dice}
    rows:
      tanto:      [1d4]
      bo:         [1d6]
      wakizashi:  [1d6]
      yari:       [1d6]
      katana:     {damage: 1d8, basis: inferred}
      naginata:   [1d8]
      tetsubo:    [2d4]
      nodachi:    [1d10]
      fist:       [1d2]
      shuriken:   [1d3]
      bokken:     [1d4]
      club:       [1d4]
      dagger:     [1d4]
      jitte:      [1d4]
      jo:         [1d4]
      kama:       [1d4]
      nunchaku:   [1d4]
      sai:        [1d4]
      tessen:     [1d4]
      tonfa:      [1d4]
      bow:        [1d6]
      kusarigama: [1d6]
      ninjato:    [1d6]
      ono:        [1d6]
      spear:      [1d6]
      staff:      [1d6]
      yumi:       [1d6]
      masakari:   [1d8]
      nagamaki:   [1d8]
      tachi:      [1d8]

actions:
  attack:
    about: A normal attack, for normal damage. Against someone in a staredown, it breaks up the duel.
    basis: inferred
    inputs: {attacker: combatant, target: combatant}
    outputs: {hit: bool, damage: {type: int, default: 0}}
    steps:
      - say: "{attacker} attacks {target} with his {attacker.weapon}"
      - {call: before_normal_attack, pass: [attacker, target]}
      - {id: swing, call: swing, pass: [attacker, target], as: swing}
      - let: {hit: swing.hit}
      - id: damage
        if: hit
        then:
          - {call: cut, pass: [attacker, target], as: cut}
          - say: A hit, for {cut.damage} damage.
          - {call: land_blow, pass: [attacker, target], with: {damage: cut.damage}, as: landed}
          - let: {damage: landed.damage}

  rest:
    about: Each day of rest restores a hit point for each level. One who is down heals too, counting from 0.
    basis: invented
    inputs:
      who: combatant
      days: {type: int, default: 1, min: 1}
    explain: []
    steps:
      - id: healing
        let:
          daily: max(who.level, 1) * healing_per_level
          rested: min(max(who.hp, 0) + days * daily, who.max_hp)
          healed: max(rested - who.hp, 0)
      - say: "{who} rests for {days} {'day' if days == 1 else 'days'}, and regains {healed} hit points"
      - {id: heal, change: {who.hp: healed}}

  # For duels: swing, cut, hiding_save and melee_order.

  swing:
    about: An attack roll, drawing the weapon if need be.
    internal: true
    basis: inferred
    inputs: {attacker: combatant, target: combatant}
    outputs: [total, hit]
    steps:
      - {id: die, roll: {die: 1d20}, modifiers: {bonus: attack_modifiers}, ask: "to hit {target}"}
      - {when: not attacker.drawn, set: {attacker.drawn: true}}
      - {id: total, let: {total: die + attacker.to_hit + bonus, hit: total >= target.ac}}
      - {when: not hit, say: It misses.}
      - {when: die == 1, emit: fumbled, to: attacker, pass: [target]}
      - {when: die == 20 and hit, set: {attacker.struck_true: true}}

  cut:
    about: The damage of one hit, bonus and all, before any multiplier.
    internal: true
    inputs: {attacker: combatant, target: combatant}
    outputs: [damage]
    steps:
      - id: damage
        roll: {damage: attacker.weapon.damage + attacker.strength_modifier}
        modifiers: {bonus: damage_modifiers}
        ask: damage to {target}
      - {when: bonus != 0 or damage < 0, let: {damage: "max(damage + bonus, 0)"}}

  hiding_save:
    about: The saving throw to hide one's skill when not fighting.
    internal: true
    basis: inferred
    inputs: {hider: combatant}
    outputs: [made]
    steps:
      - say: "{hider} tries a save to hide his skill"
      - {roll: {hiding_die: 1d20}, ask: save to hide skill}
      - let: {made: hiding_die >= hider.save}
      - say: "{hider} {'keeps up the pretense' if made else 'gives himself away'}."

  melee_order:
    about: A round of normal combat. Each side rolls, and sides that tie act at once.
    internal: true
    basis: inferred
    steps:
      - each: side
        in: sides
        do:
          - let: {party: "[who for who in everyone if who.side == side and not is_out(who)]"}
          - if: party
            then:
              - roll: {initiative: initiative_die}
                for: party[0] if can_act(party[0]) else max(who in party by 1 if can_act(who) else 0)
                ask: initiative for {side}
              - {each: fighter, in: party, do: [{turn: fighter, at: initiative, quiet: true}]}

  opening:
    about: How a fight begins.
    internal: true
    inputs:
      duel: {type: bool, default: true, about: The fight opens with a staredown between two champions.}
    steps: [{when: duel, call: champions_meet}]

  take_turn:
    about: Attack a foe, leaving any duel alone.
    internal: true
    inputs: {actor: combatant}
    steps:
      - let: {free: "[foe for foe in foes(actor) if not foe.conditions.staring]"}
      - if: free and not actor.conditions.staring
        then:
          - {id: target, choose: target, from: foes(actor), default: free, ask: whom to attack}
          - {call: attack, with: {attacker: actor}, pass: [target]}
