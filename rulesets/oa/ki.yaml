# yaml-language-server: $schema=../../schemas/part.schema.json
tables:
  ki_powers:
    about: Which die each power helps, and how often in a day. The condition of the same name holds its effect.
    basis: inferred
    inputs: {who: combatant}
    columns:
      helps: {one_of: [nothing, initiative, to_hit, damage, save]}
      uses_per_level: {type: int, default: 0}
      daily_uses: {type: int, default: 0}
    rows:
      none:        {helps: nothing}
      perfect_cut: {helps: damage, uses_per_level: 1, steps: [{apply: perfect_cut, to: who, until: damage_rolled}]}
      great_shout: {helps: to_hit, uses_per_level: 1, steps: [{apply: great_shout, to: who, until: round_end}]}
      inner_calm:  {helps: save, uses_per_level: 1, steps: [{apply: inner_calm, to: who, until: save_rolled}]}
      quickness:   {helps: initiative, daily_uses: 1, steps: [{apply: quickness, to: who, until: initiative_rolled}]}

events: [initiative_rolled]

conditions:
  perfect_cut:
    about: A kensai's ki. His next blow that lands deals full damage.
    basis: inferred

  great_shout:
    about: A samurai's ki. For this round it takes the place of his strength bonuses.
    basis: inferred
    overrides: {strength_to_hit: 3, strength_damage: 6}
    triggers:
      fight_end:
        - {remove: great_shout, from: self, quiet: true}

  inner_calm:
    about: A shukenja's ki. It helps his next save.
    basis: inferred
    modifiers: {save_bonus: 3}

  quickness:
    about: A wu jen's ki. It helps his next initiative.
    basis: inferred
    modifiers: {initiative_bonus: 3}

actions:
  use_ki:
    about: Spend one of today's uses of ki, ahead of the die that it helps.
    by: who
    inputs: {who: combatant}
    steps:
      - require: who.class.ki_power.helps != 'nothing'
        otherwise: "{who} is a {who.class}, and has no ki power in these rules"
      - if: who.class.ki_power.key in who.conditions
        then:
          - say: "{who}'s ki is already at work"
        else:
          - require: who.ki > 0
            otherwise: "{who} has no ki left today"
          - say: "{who} focuses ki"
          - id: spend
            set: {who.ki: who.ki - 1}
          - run: who.class.ki_power
            pass: [who]

  offer_ki:
    about: Ask whether to spend ki, if there is any that helps this die.
    internal: true
    inputs:
      who: combatant
      die: {one_of: [nothing, initiative, to_hit, damage, save]}
      eager: {type: bool, default: false, about: Whether the default is to spend it.}
    steps:
      - if: who.ki > 0 and who.class.ki_power.helps == die and who.class.ki_power.key not in who.conditions
        then:
          - choose: ki
            from: ['keep', 'spend']
            default: "'spend' if eager else 'keep'"
            ask: "Does {who} spend ki on the {die} roll?"
            quiet: true
          - when: ki == 'spend'
            call: use_ki
            pass: [who]

  rest:
    about: A new day restores every use of ki, and ends what is left of yesterday's fight.
    inputs: {who: combatant}
    steps:
      - say: "{who} rests until a new day"
      - id: restore
        set: {who.ki: who.ki_per_day}
      - {remove: perfect_cut, from: who}
      - {remove: great_shout, from: who}
      - {remove: inner_calm, from: who}
      - {remove: quickness, from: who}
      - {remove: shaken, from: who}
      - {remove: retreated, from: who}
      - quiet: true
        set: {who.crossed_weapons: false, who.attacked_in_earnest: false, who.grip_loosened: false}
