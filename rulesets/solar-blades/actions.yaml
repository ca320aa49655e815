# yaml-language-server: $schema=../../schemas/part.schema.json
functions:
  worth:
    about: A success is worth its face. A failure is worth less than any success, and a natural 20 least of all.
    inputs: {face: int, above: int, up_to: int}
    is: face if face > above and face <= up_to else -face

actions:
  attack:
    about: One blow or shot. Roll to hit, roll damage, and choose what a critical or a fumble does.
    inputs:
      attacker: combatant
      target: combatant
      weapon: {row_of: weapons, optional: true, default_from: attacker.weapon, about: By default the one on the sheet.}
      lethal:
        type: bool
        default_from: >-
          not (attacker.pulls_punches and (not attacker.is_opponent if weapon == null else weapon.kind == 'unarmed'))
        about: Only an unarmed blow may be non-lethal.
      positive: &positive {type: bool, default: false, about: The Overlord grants a Positive Die.}
      negative: &negative {type: bool, default: false, about: The Overlord imposes a Negative Die.}
    outputs: [result, hit, damage]
    explain: [natural_damage, damage]
    steps:
      - {when: weapon == null and not attacker.is_opponent, let: {weapon: "weapons['unarmed']"}}
      - {when: weapon == null, say: "{attacker} attacks {target}"}
      - when: weapon != null
        say: "{attacker} attacks {target} {'' if weapon.name == 'unarmed' else 'with the '}{weapon}"
      - {require: not is_out(attacker), otherwise: "{attacker} is out of the fight."}
      - {require: target != attacker, otherwise: "{attacker} needs someone else to attack."}
      - {require: not target.conditions.fled, otherwise: "{target} has fled."}
      - require: lethal or (weapon != null and weapon.kind == 'unarmed')
        otherwise: Only an unarmed blow can be non-lethal.
      - id: to_hit
        if: attacker.is_opponent
        then:
          - {call: opponent_roll, pass: [attacker, target, positive, negative], as: blow}
          - let: {result: blow.result}
        else:
          - {call: character_roll, pass: [attacker, target, weapon, positive, negative], as: test}
          - let: {result: test.result}
      - let: {hit: result == 'hit' or result == 'critical', damage: 0}
      - if: result == 'miss'
        then: [{say: It misses.}]
        else:
          - say: "{'It hits.' if result == 'hit' else 'It is a critical hit!' if hit else 'It is a fumble!'}"
          - id: damage_dice
            if: weapon == null
            then: [{let: {natural_damage: "damage_by_hd[max(1, attacker.hd)]", damage_dice: natural_damage}}]
            else: [{let: {damage_dice: weapon.damage}}]
          - id: damage
            if: hit
            then:
              - {roll: {damage: damage_dice}, modifiers: {bonus: damage_modifiers}, ask: "damage to {target}"}
              - let: {damage: damage + bonus}
          - id: critical
            if: result == 'critical'
            then:
              - {choose: critical, from: criticals, ask: what does your critical do}
              - say: "{critical.text}"
              - {run: critical, pass: [attacker, target, damage_dice, damage], as: after}
              - let: {damage: after.damage}
          - id: fumble
            if: result == 'fumble'
            then:
              - {choose: fumble, from: fumbles, ask: what does your fumble cost}
              - say: "{fumble.text}"
              - {run: fumble, pass: [attacker, target, damage_dice, lethal]}
      - id: hurt
        if: hit
        then: [{call: hurt, with: {who: target}, pass: [damage, lethal], as: taken}, {let: {damage: taken.damage}}]
      - {when: result == 'critical', emit: critically_hit, to: target, with: {by: attacker}}
      - {when: result == 'fumble', emit: fumbled, to: attacker, pass: [target]}

  character_roll:
    about: A character's attack is an Attribute Test, made harder by an opponent's HD above the character's level.
    internal: true
    inputs:
      attacker: combatant
      target: combatant
      weapon: {row_of: weapons, optional: true}
      positive: bool
      negative: bool
    outputs: [result]
    explain: [difficulty, die, success]
    steps:
      - if: weapon == null or weapon.kind == 'unarmed'
        then:
          - choose: attribute
            from: ['physique', 'agility']
            default: ('agility' if attacker.agility > attacker.physique else 'physique')
            ask: strike unarmed with which attribute
        else:
          - let: {attribute: ('agility' if weapon.kind == 'ranged' else 'physique')}
      - {id: difficulty, let: {difficulty: "max(0, target.hd - attacker.level)"}}
      - {call: count_extra_dice, with: {who: attacker}, pass: [target, positive, negative], as: extra}
      - {roll: {die: 1d20}, modifiers: {bonus: attack_modifiers}, ask: "to hit {target}"}
      - let: {score: "attacker[attribute] + bonus"}
      # A bonus raises the attribute until only a fumble is over it. What is left comes off the Difficulty.
      - when: bonus > 0 and score >= character_fumble
        let:
          spare_bonus: min(bonus, score - character_fumble + 1)
          score: score - spare_bonus
          difficulty: max(0, difficulty - spare_bonus)
      - call: keep_die
        with: {who: attacker, extra_die: extra.extra_die, above: difficulty, up_to: "min(score, character_fumble - 1)"}
        pass: [die]
        as: kept
      - id: result
        let:
          die: kept.die
          success: die > difficulty and die <= attacker[attribute] + bonus
          result: >-
            'fumble' if die >= character_fumble else 'miss' if not success else 'critical' if die == score else 'hit'

  opponent_roll:
    about: An opponent must roll above its target's Agility, adding its HD above the target's level.
    internal: true
    inputs: {attacker: combatant, target: combatant, positive: bool, negative: bool}
    outputs: [result]
    explain: [edge, die, success]
    steps:
      - {id: edge, let: {edge: "max(0, attacker.hd - target.level)"}}
      - {call: count_extra_dice, with: {who: attacker}, pass: [target, positive, negative], as: extra}
      - {roll: {die: 1d20}, modifiers: {bonus: attack_modifiers}, ask: "to hit {target}"}
      - {call: keep_die, with: {who: attacker, extra_die: extra.extra_die}, pass: [die], as: kept}
      - id: result
        let:
          die: kept.die
          success: die + edge + bonus > target.agility
          result: >-
            'fumble' if die <= opponent_fumble else 'critical' if die >= opponent_critical else
            'hit' if success else 'miss'

  attribute_test:
    about: Roll 1d20. It succeeds if it is over the Difficulty and no higher than the attribute.
    inputs:
      who: combatant
      attribute: {one_of: [physique, agility, intellect, willpower]}
      difficulty: {type: int, default: 0, min: 0, about: The die must beat this.}
      positive: *positive
      negative: *negative
      purpose: {type: text, default_from: attribute + ' test', about: What the player is asked to roll for.}
    outputs: [success, die]
    explain: [die, success]
    steps:
      - let: {score: "who[attribute]"}
      - {when: difficulty == 0, say: "{who} tests {attribute} {score}"}
      - {when: difficulty != 0, say: "{who} tests {attribute} {score} against Difficulty {difficulty}"}
      - {call: count_extra_dice, pass: [who, positive, negative], as: extra}
      - {roll: {die: 1d20}, ask: "{purpose}"}
      - call: keep_die
        with: {extra_die: extra.extra_die, above: difficulty, up_to: score}
        pass: [who, die]
        as: kept
      - {id: success, let: {die: kept.die, success: die > difficulty and die <= score}}
      - say: "The test {'succeeds' if success else 'fails'}."

  count_extra_dice:
    about: Before a d20 is rolled, finds whether it comes with a Positive Die, a Negative Die or neither.
    internal: true
    inputs: {who: combatant, target: {type: combatant, optional: true}, positive: bool, negative: bool}
    outputs: {extra_die: {type: text, default: none}}
    explain: []
    steps:
      - id: count
        emit: d20_to_roll
        to: who
        with: {positive_dice: 1 if positive else 0, negative_dice: 1 if negative else 0}
        pass: [target]
        as: extra
      - if: extra.positive_dice > 0 or extra.negative_dice > 0
        then:
          - let: {extra_die: ('positive' if extra.positive_dice > extra.negative_dice else 'negative')}
          - {id: cancel, when: extra.positive_dice == extra.negative_dice, let: {extra_die: one_of_each}}
          - {when: extra_die == 'cancel', say: The Positive and the Negative Die cancel each other.}

  keep_die:
    about: With a Positive or a Negative Die, rolls a second d20 and keeps the better or the worse outcome.
    internal: true
    inputs:
      who: combatant
      die: int
      extra_die: text
      above: {type: int, default: 0, about: A success is over this.}
      up_to: {type: int, default: 20, about: "A success is at or under this. For an opponent, higher is always better."}
    outputs: [die]
    explain: [second_die]
    steps:
      - if: extra_die == 'positive' or extra_die == 'negative'
        then:
          - {roll: {second_die: 1d20}, ask: "second roll for the {extra_die} die"}
          - let: {worst_first: "sorted(face in [die, second_die] by worth(face, above, up_to))"}
          - let: {die: "worst_first[1 if extra_die == 'positive' else 0]"}
          - say: "With a {'Positive' if extra_die == 'positive' else 'Negative'} Die, the {die} counts."
      - {emit: d20_rolled, to: who}

  hurt:
    about: Take damage off Vitality, and keep count of how much of it was non-lethal.
    inputs: {who: combatant, damage: {type: int, min: 0}, lethal: {type: bool, default: true}}
    outputs: [damage]
    explain: []
    steps:
      - if: damage > 0
        then: [{emit: about_to_be_harmed, to: who, pass: [damage], as: blow}, {let: {damage: blow.damage}}]
      - let: {damage: "max(0, damage)"}
      - say: "{who} takes {damage} {'damage' if lethal else 'non-lethal damage'}."
      # Vitality given back by hand since the last blow has healed non-lethal damage too, once no lethal damage is left.
      - when: who.nonlethal_damage > 0
        set: {who.nonlethal_damage: "clamp(who.max_vitality - who.vitality, 0, who.nonlethal_damage)"}
      - let: {lost: "clamp(damage, 0, who.vitality)", past_zero: damage - lost}
      # Vitality stops at 0, but lethal damage past it still counts: it takes the place of non-lethal damage.
      - id: vitality
        change:
          who.nonlethal_damage: -min(past_zero, who.nonlethal_damage) if lethal else lost
          who.vitality: -lost
      - when: lost > 0 and who.vitality == 0
        say: "{who} is {'unconscious for an hour' if who.conditions.unconscious else 'down'}."
      - {when: damage > 0, emit: harmed, to: who, pass: [damage]}

  regain_vitality:
    about: Give back Vitality, up to full. Lethal damage heals first, and the dead regain nothing.
    internal: true
    inputs: {who: combatant, amount: int}
    explain: []
    steps:
      - let: {healed: "0 if who.conditions.dead else max(0, min(amount, who.max_vitality - who.vitality))"}
      - say: "{who} {'is dead, and ' if who.conditions.dead else ''}regains {healed} Vitality."
      - set:
          who.vitality: who.vitality + healed
          who.nonlethal_damage: clamp(who.max_vitality - who.vitality, 0, who.nonlethal_damage)

  wake:
    about: An hour has passed, and someone who was only unconscious comes round.
    inputs: {who: combatant}
    explain: []
    steps:
      - say: "{who} comes round after an hour"
      - {require: not who.conditions.dead, otherwise: "{who} is dead."}
      - require: who.conditions.unconscious
        otherwise: "{who} is {'down, not just' if who.conditions.down else 'not'} unconscious."
      - id: recover
        set:
          who.vitality: min(vitality_on_waking, who.max_vitality)
          who.nonlethal_damage: max(0, who.nonlethal_damage - who.vitality)

  rest:
    about: Days of rest give back Vitality, even to someone who is down or unconscious.
    basis: invented
    inputs: {who: combatant, days: {type: int, default: 1, min: 1}}
    explain: [healed]
    steps:
      - say: "{who} rests for {days} {'day' if days == 1 else 'days'}"
      - {id: healed, let: {healed: days * (who.level + vitality_per_day)}}
      - {id: recover, call: regain_vitality, with: {amount: healed}, pass: [who]}
