# yaml-language-server: $schema=../../schemas/part.schema.json
tables:
  ki_powers:
    about: Which roll each ki power helps, and how often in a day. The condition of the same name tells what it does.
    basis: inferred
    inputs: {who: combatant}
    columns:
      helps: {one_of: [nothing, initiative, to_hit, damage, save]}
      uses_per_level: {type: int, default: 0}
      daily_uses: {type: int, default: 0}
    rows:
      none:        {helps: nothing}
      perfect_cut: {helps: damage, uses_per_level: 1, inflicts: perfect_cut until damage_rolled}
      great_shout: {helps: to_hit, uses_per_level: 1, inflicts: great_shout until round_end}
      inner_calm:  {helps: save, uses_per_level: 1, inflicts: inner_calm until save_rolled}
      quickness:   {helps: initiative, daily_uses: 1, inflicts: quickness until initiative_rolled}

events: [initiative_rolled]

conditions:
  perfect_cut:
    about: A kensai's ki. His next blow that lands deals full damage.
    basis: inferred
    explain: []
    triggers:
      weapon_strikes: [{let: {dice: highest(dice)}}]

  great_shout:
    about: A samurai's ki. For this round, its bonuses to hit and to damage take the place of those for strength.
    basis: inferred
    overrides: {strength_to_hit: 3, strength_damage: 6}
    lasts: fight

  inner_calm:
    about: A shukenja's ki. It helps his next save.
    basis: inferred
    modifiers: {save_bonus: 3}

  quickness:
    about: A wu jen's ki. It helps his next initiative.
    basis: inferred
    modifiers: {initiative_bonus: 3}

functions:
  ki_helps: {inputs: {who: combatant, die: text}, is: who.class.ki_power.helps == die}
  ki_at_work: {inputs: {who: combatant}, is: who.class.ki_power.key in who.conditions}
  ki_to_spare: {inputs: {who: combatant}, is: who.ki > 0 and not ki_at_work(who)}
  ki_helps_attack: {inputs: {who: combatant}, is: "ki_helps(who, 'to_hit') or ki_helps(who, 'damage')"}

actions:
  use_ki:
    about: Spend one of today's uses of ki, ahead of the die that it helps.
    by: who
    inputs: {who: combatant}
    steps:
      - require: not ki_helps(who, 'nothing')
        otherwise: "{who}'s class, {who.class}, has no ki power in these rules"
      - if: ki_at_work(who)
        then:
          - say: "{who}'s ki is already at work."
        else:
          - require: who.ki > 0
            otherwise: "{who} has no ki left today"
          - say: "{who} focuses ki"
          - {id: spend, change: {who.ki: -1}}
          - {run: who.class.ki_power, pass: [who]}

  ready_ki:
    about: Call on ki for an attack. Ki that helps the damage is not spent until the blow has landed.
    internal: true
    inputs: {attacker: combatant}
    steps:
      - require: ki_helps_attack(attacker)
        otherwise: "{attacker} has no ki power that helps an attack"
      - require: attacker.ki > 0 or ki_at_work(attacker)
        otherwise: "{attacker} has no ki left today"
      - {when: "ki_helps(attacker, 'to_hit')", call: use_ki, with: {who: attacker}}

  offer_ki:
    about: Ask whether to spend ki, if there is any that helps this die.
    internal: true
    inputs:
      who: combatant
      die: {one_of: [nothing, initiative, to_hit, damage, save]}
      eager: {type: bool, default: false, about: Whether the default is to spend it.}
    steps:
      - if: ki_helps(who, die) and ki_to_spare(who)
        then:
          - choose: ki
            options: {keep: {about: Save it for later.}, spend: {about: Use it on this roll.}}
            shows: [die]
            default: ('spend' if eager else 'keep')
            ask: spend ki on the {'attack' if die == 'to_hit' else die} roll, with {who.ki} left today
            quiet: true
          - {when: ki == 'spend', call: use_ki, pass: [who]}
