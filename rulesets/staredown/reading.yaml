# yaml-language-server: $schema=../../schemas/part.schema.json
actions:
  assess:
    about: Study someone to learn how good he is with his weapon.
    inputs:
      observer: combatant
      subject: combatant
      fighting: {type: bool, default: true, about: The subject is fighting or practicing.}
    steps:
      - say: "{observer} studies {subject}, who is {'fighting' if fighting else 'not fighting'}"
      - require: observer != subject
        otherwise: It takes two, an observer and a subject.
      - when: fighting
        emit: seen_fighting
        to: subject
      - id: retry
        require: subject not in [failure.subject for failure in observer.conditions.baffled]
        otherwise: "{observer} has failed to read {subject}, and must see him fight before trying again."
      - id: chance
        let:
          rounds: study_rounds[observer.level]
          needed: observer.base_to_hit + observer.insight
      - id: idle
        when: not fighting
        let:
          needed: needed // idle_divisor
      - quiet: true
        let:
          misled: subject.shown_skill < subject.true_skill
      - id: hiding
        if: misled and not fighting
        then:
          - call: hiding_save
            with: {hider: subject}
            as: save
          - quiet: true
            let:
              misled: save.made
      - id: reading
        roll:
          die: reading_die
      - let:
          success: die <= needed
      - quiet: true
        let: {base_seen: null, attribute_seen: null, class_seen: null, total_seen: null}
      - id: result
        if: success
        then:
          # A false front has no parts to tell apart, so all of it passes for the base bonus.
          - quiet: true
            let:
              base_seen: subject.shown_skill if misled else subject.base_to_hit
              attribute_seen: 0 if misled else subject.attribute_bonus
              class_seen: 0 if misled else subject.class_bonus
              total_seen: base_seen + attribute_seen + class_seen
          - say: "{observer} reads a bonus of {total_seen}: base {base_seen}, attribute {attribute_seen},
              class {class_seen}"
        else:
          - apply: baffled
            to: observer
            pass: [subject]
            until: seen_fighting
            of: subject
    outputs: [rounds, needed, success, base_seen, attribute_seen, class_seen, total_seen]

  hold_back:
    about: Hide your skill by fighting with a lower bonus, until `show_skill`.
    inputs:
      fighter: combatant
      bonus: {type: int, default: 0, min: 0, about: The total bonus to hit that he will use and show.}
    steps:
      - say: "{fighter} holds back, to a bonus of {bonus}"
      - require: bonus <= fighter.true_skill
        otherwise: "{fighter} has a bonus of only {fighter.true_skill}, and can't pass for better than he is."
      - set:
          fighter.holds_back_to: bonus

  show_skill:
    about: Stop holding back.
    inputs: {fighter: combatant}
    steps:
      - say: "{fighter} fights with all his skill"
      - set:
          fighter.holds_back_to: null
