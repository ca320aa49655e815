# yaml-language-server: $schema=../../schemas/part.schema.json
actions:
  assess:
    about: Study someone to learn how good he is with his weapon.
    inputs:
      observer: combatant
      subject: combatant
      fighting: {type: bool, default: true, about: The subject is fighting or practicing.}
    outputs:
      rounds: int
      needed: int
      success: bool
      base_seen: {type: int, optional: true, default: null}
      attribute_seen: {type: int, optional: true, default: null}
      class_seen: {type: int, optional: true, default: null}
      total_seen: {type: int, optional: true, default: null}
    explain: [rounds, needed, die, success]
    steps:
      - say: "{observer} studies {subject}, who is {'fighting' if fighting else 'not fighting'}"
      - {require: observer != subject, otherwise: "It takes two, an observer and a subject."}
      - {when: fighting, emit: seen_fighting, to: subject}
      - id: retry
        require: subject not in [failure.subject for failure in observer.conditions.baffled]
        otherwise: "{observer} has failed to read {subject}, and must see him fight before trying again."
      - id: chance
        let:
          rounds: study_rounds[observer.level]
          needed: observer.base_to_hit + observer.insight
      - {id: idle, when: not fighting, let: {needed: needed // idle_divisor}}
      - let: {misled: subject.shown_skill < subject.true_skill}
      - id: hiding
        if: misled and not fighting
        then:
          - {call: hiding_save, with: {hider: subject}, as: save}
          - let: {misled: save.made}
      - {id: reading, roll: {die: reading_die}, ask: "to read {subject}"}
      - let: {success: die <= needed}
      - id: result
        if: success
        then:
          # A false front has no parts to tell apart, so all of it passes for the base bonus.
          - let:
              base_seen: subject.shown_skill if misled else subject.base_to_hit
              attribute_seen: 0 if misled else subject.attribute_bonus
              class_seen: 0 if misled else subject.class_bonus
              total_seen: base_seen + attribute_seen + class_seen
          - say: "{observer} reads a bonus of {total_seen}: base {base_seen}, attribute {attribute_seen},
              class {class_seen}."
        else:
          - say: "{observer} can make nothing of him."
          - {apply: baffled, to: observer, pass: [subject], until: seen_fighting, of: subject}

  hold_back:
    about: Hide your skill by fighting with a lower bonus, until you choose to show it.
    inputs:
      fighter: combatant
      bonus: {type: int, default: 0, min: 0, about: The total bonus to hit that he will use and show.}
    steps:
      - say: "{fighter} holds back, to a bonus of {bonus}"
      - require: bonus <= fighter.true_skill
        otherwise: "{fighter} has a bonus of only {fighter.true_skill}, and can't pass for better than he is."
      - set: {fighter.holds_back_to: bonus}

  show_skill:
    about: Stop holding back, and fight with your whole bonus again.
    inputs: {fighter: combatant}
    steps:
      - say: "{fighter} fights with all his skill"
      - set: {fighter.holds_back_to: null}
