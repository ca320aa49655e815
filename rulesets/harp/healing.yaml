# yaml-language-server: $schema=../../schemas/part.schema.json
actions:
  stanch:
    about: Spend a round on stopping someone's bleeding. It does not save the dying.
    inputs:
      healer: combatant
      target: {type: combatant, default_from: healer}
      amount: {type: int, min: 0, default_from: target.bleeding, about: "How much is stopped. By default, all."}
    steps:
      - say: "First aid for {target}, from {healer}"
      - call: must_be_able
        with: {who: healer}
      - require: target.conditions.bleeding
        otherwise: "{target} is not bleeding."
      - id: stanch
        set:
          target.worst_bleeding: max(target.worst_bleeding, target.bleeding)
          target.bleeding: max(0, target.bleeding - amount)
      - let: {bleeding: target.bleeding}
    outputs: [bleeding]

  heal:
    about: Healing by spell, herb or surgeon. It saves the dying, stops bleeding and gives back Hits.
    inputs:
      target: combatant
      hits: {type: int, min: 0, default: 0, about: Hits given back.}
    steps:
      - say: "{target} is healed"
      - require: not target.conditions.dead
        otherwise: "{target} is dead."
      - {remove: dying, from: target}
      - id: heal
        set:
          target.worst_bleeding: max(target.worst_bleeding, target.bleeding)
          target.bleeding: 0
          target.hits: min(target.max_hits, target.hits + hits)

  healing_time:
    about: How bad someone's wounds are, and how many days they will take to heal. It changes nothing.
    inputs: {who: combatant}
    steps:
      - say: "{who}'s wounds are looked over"
      - require: not who.conditions.dead
        otherwise: "{who} is dead."
      - require: who.hits < who.max_hits or who.penalty < 0 or who.bleeding > 0 or who.organs_harmed
        otherwise: "{who} is not hurt."
      - quiet: true
        let: {percent_lost: ceil(100 * (who.max_hits - who.hits) / who.max_hits)}
      - say: "{percent_lost}% of Hits lost{', and an organ harmed' if who.organs_harmed else ''}"
      - id: measures
        let:
          by_hits: severity_by_hits[percent_lost]
          by_bleeding: severity_by_bleeding[max(who.bleeding, who.worst_bleeding)]
      - id: severity
        quiet: true
        let: {severity: by_hits if by_hits.grade >= by_bleeding.grade else by_bleeding}
      - id: organs
        when: who.organs_harmed
        quiet: true
        let: {severity: "healing_times['severe']"}
      - id: days
        roll: {days: severity.days}
      - say: "The wounds are {severity}. Days to heal: {days}"
    outputs: [severity, days]

  recover:
    about: Rest for as many days as the wounds take, and be whole again.
    inputs: {who: combatant}
    steps:
      - say: "{who} rests"
      - require: not who.conditions.bleeding and not who.conditions.dying
        otherwise: "{who} must be stanched or healed first."
      - call: healing_time
        pass: [who]
        as: time
      - let: {severity: time.severity, days: time.days}
      - id: recover
        set:
          who.hits: who.max_hits
          who.stun: 0
          who.penalty: 0
          who.worst_bleeding: 0
          who.organs_harmed: false
    outputs: [severity, days]

  pass_time:
    about: Let rounds go by for someone outside a fight. Stun wears off, blood runs, and the dying die.
    inputs:
      who: combatant
      rounds: {type: int, min: 1, max: 1000, default: 1}
    steps:
      - let: {seconds: rounds * seconds_per_round}
        quiet: true
      - say: "{seconds} seconds pass for {who}"
      - set: {who.stun: "max(0, who.stun - rounds)", who.yet_to_act: false}
      - {remove: parrying, from: who, quiet: true}
      - each: each_round
        in: range(rounds)
        do:
          - {emit: round_end, to: who}
    outputs: [seconds]
