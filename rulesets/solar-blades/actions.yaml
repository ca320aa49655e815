# yaml-language-server: $schema=../../schemas/part.schema.json
functions:
  worth:
    about: A success is worth its face. A failure is worth less than any success, and a natural 20 least of all.
    inputs: {face: int, above: int, up_to: int}
    is: face if face > above and face <= up_to else -face
  better_face:
    inputs: {one: int, other: int, above: int, up_to: int}
    is: one if worth(one, above, up_to) >= worth(other, above, up_to) else other
  worse_face:
    inputs: {one: int, other: int, above: int, up_to: int}
    is: other if worth(one, above, up_to) >= worth(other, above, up_to) else one
  foes_from:
    about: The foes who are still fighting, beginning with the target.
    inputs: {attacker: combatant, target: combatant}
    is: unique([target] + foes(attacker)) if target in foes(attacker) or not foes(attacker) else foes(attacker)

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
      - {when: weapon != null, say: "{attacker} attacks {target} ({weapon})"}
      - {when: weapon == null, say: "{attacker} attacks {target}"}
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
        then: [{say: A miss}]
        else:
          - id: damage_dice
            if: weapon == null
            then: [{let: {natural_damage: "damage_by_hd[max(1, attacker.hd)]", damage_dice: natural_damage}}]
            else: [{let: {damage_dice: weapon.damage}}]
          - {id: damage, when: hit, roll: {damage: damage_dice}, ask: "damage to {target}"}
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
      - {id: hurt, when: hit, call: hurt, with: {who: target}, pass: [damage, lethal]}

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
    explain: [difficulty, success]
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
      - call: roll_d20
        with: {who: attacker, above: difficulty, up_to: "min(attacker[attribute], character_fumble - 1)"}
        pass: [target, positive, negative]
        as: kept
      - id: result
        let:
          die: kept.die
          success: die > difficulty and die <= attacker[attribute]
          result: >-
            'fumble' if die >= character_fumble else
            'miss' if not success else
            'critical' if die == attacker[attribute] else
            'hit'
      - {when: result == 'critical', say: "Exactly {attribute} {die}: a critical!"}
      - {when: result == 'fumble', say: "A natural {die}: a fumble!"}

  opponent_roll:
    about: An opponent must roll above its target's Agility, adding its HD above the target's level.
    internal: true
    inputs: {attacker: combatant, target: combatant, positive: bool, negative: bool}
    outputs: [result]
    explain: [edge, success]
    steps:
      - {id: edge, let: {edge: "max(0, attacker.hd - target.level)"}}
      - {call: roll_d20, with: {who: attacker}, pass: [target, positive, negative], as: kept}
      - id: result
        let:
          die: kept.die
          success: die + edge > target.agility
          result: >-
            'fumble' if die <= opponent_fumble else
            'critical' if die >= opponent_critical else
            'hit' if success else
            'miss'
      - {when: result == 'critical' or result == 'fumble', say: "A natural {die}: a {result}!"}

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
    explain: [success]
    steps:
      - let: {score: "who[attribute]"}
      - say: "{who} tests {attribute} {score}, Difficulty {difficulty}"
      - {call: roll_d20, with: {above: difficulty, up_to: score}, pass: [who, positive, negative, purpose], as: kept}
      - id: success
        let:
          die: kept.die
          success: die > difficulty and die <= score

  roll_d20:
    about: Rolls 1d20, or two with a Positive or a Negative Die, and keeps the better or the worse outcome.
    internal: true
    inputs:
      who: combatant
      target: {type: combatant, optional: true}
      above: {type: int, default: 0, about: A success is over this.}
      up_to: {type: int, default: 20, about: "A success is at or under this. For an opponent, higher is always better."}
      positive: bool
      negative: bool
      purpose: {type: text, default: test}
    outputs: [die]
    explain: [die, second_die]
    steps:
      - id: count
        emit: d20_to_roll
        to: who
        with: {positive_dice: 1 if positive else 0, negative_dice: 1 if negative else 0}
        pass: [target]
        as: extra
      - if: target == null
        then: [{roll: {die: 1d20}, ask: "{purpose}"}]
        else: [{roll: {die: 1d20}, ask: "to hit {target}"}]
      - if: extra.positive_dice > 0 or extra.negative_dice > 0
        then:
          - let: {extra_die: ('positive' if extra.positive_dice > extra.negative_dice else 'negative')}
          - id: cancel
            if: extra.positive_dice == extra.negative_dice
            then:
              - let: {extra_die: one_of_each}
              - say: "A Positive and a Negative Die: {extra_die}"
          - if: extra_die == 'positive'
            then:
              - {roll: {second_die: 1d20}, ask: second roll for the Positive Die}
              - let: {better: "better_face(die, second_die, above, up_to)", die: better}
              - say: "Positive Die: the better is the {better}"
          - if: extra_die == 'negative'
            then:
              - {roll: {second_die: 1d20}, ask: second roll for the Negative Die}
              - let: {worse: "worse_face(die, second_die, above, up_to)", die: worse}
              - say: "Negative Die: the worse is the {worse}"
      - {emit: d20_rolled, to: who}

  hurt:
    about: Take damage off Vitality, and keep count of how much of it was non-lethal.
    inputs:
      who: combatant
      damage: {type: int, min: 0}
      lethal: {type: bool, default: true}
    explain: []
    steps:
      - say: "{who} takes {damage} {'damage' if lethal else 'non-lethal damage'}"
      # Vitality given back since the last blow has healed non-lethal damage too, once no lethal damage is left.
      - when: who.nonlethal_damage > 0
        set: {who.nonlethal_damage: "clamp(who.max_vitality - who.vitality, 0, who.nonlethal_damage)"}
      - let:
          lost: clamp(damage, 0, who.vitality)
          past_zero: max(0, damage - lost)
      # Vitality stops at 0, but lethal damage past it still counts: it takes the place of non-lethal damage.
      - id: vitality
        change:
          who.nonlethal_damage: -min(past_zero, who.nonlethal_damage) if lethal else lost
          who.vitality: -lost
      - when: lost > 0 and who.vitality == 0
        say: "{who} is {'unconscious for an hour' if who.conditions.unconscious else 'down'}"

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
    inputs:
      who: combatant
      days: {type: int, default: 1, min: 1}
    explain: []
    steps:
      - let: {missing: who.max_vitality - who.vitality}
      - {when: who.conditions.dead, say: "{who} is dead, and rest does nothing"}
      - {when: not who.conditions.dead and missing <= 0, say: "{who} is unhurt, and has nothing to heal"}
      - if: not who.conditions.dead and missing > 0
        then:
          - {id: healed, let: {healed: "min(missing, days * (who.level + vitality_per_day))"}}
          - say: >-
              {who} rests for {days} {'day' if days == 1 else 'days'} and regains {healed} Vitality
              (level {who.level} + {vitality_per_day} a day, up to {who.max_vitality})
          # Lethal damage heals first, so non-lethal damage falls only when it is all that is left.
          - id: recover
            set:
              who.vitality: who.vitality + healed
              who.nonlethal_damage: min(who.nonlethal_damage, missing - healed)
