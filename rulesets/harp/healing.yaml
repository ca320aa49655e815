# yaml-language-server: $schema=../../schemas/part.schema.json
functions:
  is_hurt:
    inputs: {who: combatant}
    is: who.hits < who.max_hits or who.penalty < 0 or who.bleeding > 0 or who.organs_harmed
  percent_of_hits_lost: {inputs: {who: combatant}, is: ceil(100 * (who.max_hits - who.hits) / who.max_hits)}
  bleeding_at_worst: {inputs: {who: combatant}, is: "max(who.bleeding, who.worst_bleeding)"}

actions:
  stanch:
    about: Spend a round on stopping someone's bleeding. It does not save the dying.
    inputs:
      healer: combatant
      target: {type: combatant, default_from: healer}
      amount: {type: int, min: 0, default_from: target.bleeding, about: "How much is stopped. By default, all."}
    outputs: [bleeding]
    explain: []
    steps:
      - say: "{healer} gives first aid to {target}"
      - {call: must_be_able, with: {who: healer}}
      - require: target.conditions.bleeding
        otherwise: "{target} is not bleeding."
      - id: stanch
        set:
          target.worst_bleeding: bleeding_at_worst(target)
          target.bleeding: max(0, target.bleeding - amount)
      - let: {bleeding: target.bleeding}
      - say: The bleeding {'stops' if bleeding == 0 else 'goes on'}.

  heal:
    about: Healing by spell, herb or surgeon. It saves the dying, stops bleeding and gives back Hits.
    inputs:
      target: combatant
      hits: {type: int, min: 0, default: 0, about: Hits given back.}
    explain: []
    steps:
      - say: "{target} is healed."
      - require: not target.conditions.dead
        otherwise: "{target} is dead."
      - {remove: dying, from: target}
      - id: heal
        set:
          target.worst_bleeding: bleeding_at_worst(target)
          target.bleeding: 0
          target.hits: min(target.max_hits, target.hits + hits)
      - {when: not is_hurt(target), set: {target.days_to_heal: 0}}

  healing_time:
    about: Judge how bad someone's wounds are, and roll for the days that they will take to heal.
    inputs: {who: combatant}
    outputs: [severity, days]
    explain: [by_hits, by_bleeding, days]
    steps:
      - say: "{who}'s wounds are looked over"
      - require: not who.conditions.dead
        otherwise: "{who} is dead."
      - require: is_hurt(who)
        otherwise: "{who} is not hurt."
      - let: {percent_lost: percent_of_hits_lost(who)}
      - say: "{who} has lost {percent_lost}% of all Hits, and bled {bleeding_at_worst(who)} a round at the worst."
      - id: measures
        let:
          by_hits: severity_by_hits[percent_lost]
          by_bleeding: severity_by_bleeding[bleeding_at_worst(who)]
      - id: severity
        let: {severity: by_hits if by_hits.grade >= by_bleeding.grade else by_bleeding}
      - id: organs
        if: who.organs_harmed
        then:
          - say: A harmed organ makes any wound severe.
          - let: {severity: "healing_times['severe']"}
      - {id: days, roll: {days: severity.days}, ask: days to heal}
      - say: The wounds are {severity}, and take {days} day{plural(days)} to heal.

  recover:
    about: Rest for as many days as the wounds take, and be whole again. The bleeding and the dying need help first.
    inputs: {who: combatant}
    outputs: [severity, days]
    steps:
      - say: "{who} rests"
      - require: not who.conditions.bleeding and not who.conditions.dying
        otherwise: "{who} must be stanched or healed first."
      - {call: healing_time, pass: [who], as: time}
      - let: {severity: time.severity, days: time.days}
      - id: recover
        set:
          who.hits: who.max_hits
          who.stun: 0
          who.penalty: 0
          who.worst_bleeding: 0
          who.organs_harmed: false
          who.days_to_heal: 0

  rest:
    about: Rest for some days. Wounds heal as far as the time allows, and Power Points come back. It is never refused.
    basis: invented
    inputs:
      who: combatant
      days: {type: int, min: 1, default: 1}
    explain: []
    steps:
      - id: rest
        if: who.conditions.dead or who.conditions.dying
        then:
          - {when: who.conditions.dead, say: "{who} is dead, and rest changes nothing."}
          - when: who.conditions.dying and not who.conditions.dead
            say: "{who} is dying, and gains nothing from rest until healed."
        else:
          - say: "{who} rests for {days} day{plural(days)}"
          - {when: who.conditions.bleeding, say: "{who}'s wounds are bound first."}
          - {remove: parrying, from: who}
          - id: refresh
            set:
              who.bleeding: 0
              who.stun: 0
              who.reload_left: 0
              who.power_points: max(who.power_points, who.max_power_points)
          - id: mend
            if: is_hurt(who)
            then: [{call: mend, pass: [who, days]}]
            else:
              - say: "{who} has no wounds to heal."
              - set: {who.days_to_heal: 0, who.worst_bleeding: 0}

  mend:
    about: Count days of rest against the time that someone's wounds take, which is rolled when they are new.
    internal: true
    inputs: {who: combatant, days: int}
    explain: []
    steps:
      - id: new_wounds
        if: who.days_to_heal == 0 or who.rested_to == null or who.hits < who.rested_to
        then:
          - {call: healing_time, pass: [who], as: time}
          - when: who.days_to_heal > time.days
            say: The older wounds take longer, and still need {who.days_to_heal} days.
          - set: {who.days_to_heal: "max(who.days_to_heal, time.days)"}
      - let: {spent: "min(days, who.days_to_heal)"}
      - id: hits
        change:
          who.hits: max(0, who.max_hits - who.hits) * spent // who.days_to_heal
          who.days_to_heal: -spent
      - set: {who.rested_to: who.hits}
      - id: whole
        if: who.days_to_heal == 0
        then:
          - say: "{who} is whole again after {spent} day{plural(spent)} of this rest."
          - set: {who.penalty: 0, who.worst_bleeding: 0, who.organs_harmed: false}
        else:
          - say: "{who} needs {who.days_to_heal} more day{plural(who.days_to_heal)} of rest."

  pass_time:
    about: Let rounds go by for someone outside a fight. Stun wears off, blood runs, and the dying die.
    inputs:
      who: combatant
      rounds: {type: int, min: 1, max: 1000, default: 1}
    outputs: [seconds]
    explain: []
    steps:
      - let: {seconds: rounds * seconds_per_round}
      - say: "{seconds} seconds pass for {who}"
      - set: {who.stun: "max(0, who.stun - rounds)", who.yet_to_act: false}
      - {remove: parrying, from: who}
      - {each: each_round, in: range(rounds), do: [{emit: round_end, to: who}]}
