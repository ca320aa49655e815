# yaml-language-server: $schema=../../schemas/part.schema.json
actions:
  attribute_test:
    about: Succeeds when 1d20 is above the Difficulty and at or under the attribute.
    inputs:
      who: combatant
      attribute: {one_of: [physique, agility, intellect, willpower]}
      difficulty: {type: int, default: 0, min: 0, about: The die must beat this.}
      positive: &positive {type: bool, default: false, about: The Overlord grants a Positive Die.}
      negative: &negative {type: bool, default: false, about: The Overlord imposes a Negative Die.}
    steps:
      - let:
          score: who[attribute]
        quiet: true
      - say: "{who} tests {attribute} {score}, Difficulty {difficulty}"
      - call: roll_d20
        with: {above: difficulty, up_to: score}
        pass: [who, positive, negative]
        as: kept
      - id: success
        let:
          die: kept.die
          success: die > difficulty and die <= score
    outputs: [success, die]

  attack:
    about: One blow or shot, by a character or an opponent, at either.
    inputs:
      attacker: combatant
      target: combatant
      weapon: {row_of: weapons, optional: true, default_from: attacker.weapon, about: By default the one on the sheet.}
      lethal:
        type: bool
        default_from: >-
          not (attacker.pulls_punches and (not attacker.is_opponent if weapon == null else weapon.kind == 'unarmed'))
        about: Only an unarmed blow may be non-lethal.
      positive: *positive
      negative: *negative
    steps:
      - when: weapon == null and not attacker.is_opponent
        let: {weapon: "weapons['unarmed']"}
        quiet: true
      - {when: weapon != null, say: "{attacker} attacks {target} ({weapon})"}
      - {when: weapon == null, say: "{attacker} attacks {target}"}
      - require: not is_out(attacker)
        otherwise: "{attacker} is out of the fight."
      - require: target != attacker
        otherwise: "{attacker} needs someone else to attack."
      - require: not target.conditions.fled
        otherwise: "{target} has fled."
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
      - let:
          hit: result in ['hit', 'critical']
          damage: 0
        quiet: true
      - if: result != 'miss'
        then:
          - id: damage_dice
            let:
              damage_dice: damage_by_hd[max(1, attacker.hd)] if weapon == null else weapon.damage
          - id: damage
            when: hit
            roll:
              damage: damage_dice
          - id: critical
            if: result == 'critical'
            then:
              - {choose: critical, from: criticals, ask: "What does the critical do?"}
              - say: "A critical! {critical.text}"
              - {run: critical, pass: [attacker, target, damage_dice, damage], as: after}
              - let: {damage: after.damage}
          - id: fumble
            if: result == 'fumble'
            then:
              - {choose: fumble, from: fumbles, ask: "What does the fumble cost?"}
              - say: "A fumble! {fumble.text}"
              - {run: fumble, pass: [attacker, target, damage_dice, lethal]}
      - id: hurt
        when: hit
        call: hurt
        with: {who: target}
        pass: [damage, lethal]
    outputs: [result, hit, damage]

  character_roll:
    about: A character's attack is an Attribute Test, made harder by an opponent's HD above the character's level.
    internal: true
    inputs:
      attacker: combatant
      target: combatant
      weapon: {row_of: weapons, optional: true}
      positive: bool
      negative: bool
    steps:
      - let:
          kind: ('unarmed' if weapon == null else weapon.kind)
          score: attacker.agility if kind == 'ranged' else attacker.physique
        quiet: true
      - if: kind == 'unarmed'
        then:
          - choose: attribute
            from: ['physique', 'agility']
            default: ('agility' if attacker.agility > attacker.physique else 'physique')
            ask: Which attribute does the unarmed attack test?
          - let:
              score: attacker.agility if attribute == 'agility' else attacker.physique
      - id: difficulty
        let:
          difficulty: max(0, target.hd - attacker.level)
      - call: roll_d20
        with:
          who: attacker
          above: difficulty
          up_to: min(score, character_fumble - 1)
        pass: [target, positive, negative]
        as: kept
      - id: result
        let:
          die: kept.die
          success: die > difficulty and die <= score
          result: >-
            'fumble' if die >= character_fumble else
            'miss' if not success else
            'critical' if die == score else
            'hit'
    outputs: [result]

  opponent_roll:
    about: An opponent must roll above its target's Agility, adding its HD above the target's level.
    internal: true
    inputs: {attacker: combatant, target: combatant, positive: bool, negative: bool}
    steps:
      - id: edge
        let:
          edge: max(0, attacker.hd - target.level)
      - call: roll_d20
        with: {who: attacker, above: 0, up_to: 20}      # for an opponent, the higher face is always the better
        pass: [target, positive, negative]
        as: kept
      - id: result
        let:
          die: kept.die
          success: die + edge > target.agility
          result: >-
            'fumble' if die <= opponent_fumble else
            'critical' if die >= opponent_critical else
            'hit' if success else
            'miss'
    outputs: [result]

  roll_d20:
    about: Rolls 1d20, or two with a Positive or a Negative Die, and keeps the better or the worse outcome.
    internal: true
    inputs:
      who: combatant
      target: {type: combatant, optional: true}
      above: {type: int, about: A success is over this.}
      up_to: {type: int, about: A success is at or under this.}
      positive: bool
      negative: bool
    steps:
      - id: count
        quiet: true
        let:
          upper_hand: any([spell.against == target for spell in who.conditions.upper_hand])
          positives: len([has for has in [positive, upper_hand, 'opening' in who.conditions] if has])
          negatives: len([has for has in [negative, 'hindered' in who.conditions] if has])
          extra_die: >-
            'positive' if positives > negatives else
            'negative' if negatives > positives else
            'none'
      - id: cancel
        if: positives > 0 and positives == negatives
        then:
          - let: {extra_die: one_of_each}
          - say: "A Positive and a Negative Die: {extra_die}"
      - roll:
          die: 1d20
      - if: extra_die in ['positive', 'negative']
        then:
          - roll:
              second_die: 1d20
          - id: keep
            quiet: true
            let:
              # A success is worth its face. A failure is worth less than any success, and a natural 20 least of all.
              worth: "[face if face > above and face <= up_to else -face for face in [die, second_die]]"
              better: die if worth[0] >= worth[1] else second_die
              worse: second_die if worth[0] >= worth[1] else die
              die: better if extra_die == 'positive' else worse
          - say: "{'Positive Die: the better' if extra_die == 'positive' else 'Negative Die: the worse'} is the {die}"
      - emit: d20_rolled
        to: who
    outputs: [die]

  hurt:
    about: Takes damage off Vitality, and keeps count of how much of it was non-lethal.
    inputs:
      who: combatant
      damage: {type: int, min: 0}
      lethal: {type: bool, default: true}
    steps:
      - say: "{who} takes {damage} {'damage' if lethal else 'non-lethal damage'}"
      # Vitality given back since the last blow has healed non-lethal damage too, once no lethal damage is left.
      - when: who.nonlethal_damage > 0
        set: {who.nonlethal_damage: "clamp(who.max_vitality - who.vitality, 0, who.nonlethal_damage)"}
        quiet: true
      - quiet: true
        let:
          lost: clamp(damage, 0, who.vitality)
          past_zero: max(0, damage - lost)
      # Vitality stops at 0, but lethal damage past it still counts: it takes the place of non-lethal damage.
      - id: vitality
        set:
          who.nonlethal_damage: max(0, who.nonlethal_damage - past_zero) if lethal else who.nonlethal_damage + lost
          who.vitality: who.vitality - lost
      - when: lost > 0 and who.vitality == 0
        say: "{who} is {'unconscious for an hour' if who.conditions.unconscious else 'down'}"

  wake:
    about: An hour has passed, and someone who was only unconscious comes round.
    inputs: {who: combatant}
    steps:
      - say: "{who} comes round after an hour"
      - require: who.conditions.unconscious
        otherwise: "{who} is {'down, not just' if who.conditions.down else 'not'} unconscious."
      - id: recover
        set:
          who.vitality: min(vitality_on_waking, who.max_vitality)
          who.nonlethal_damage: max(0, who.nonlethal_damage - who.vitality)
