# yaml-language-server: $schema=../../schemas/part.schema.json
actions:
  face_off:
    about: Begin a staredown, or a second one. Each round that ends from now on is a round of staring.
    inputs: {first: combatant, second: combatant}
    steps:
      - say: "{first} and {second} lock eyes"
      - require: first != second
        otherwise: A duel takes two.
      - each: fighter
        in: [first, second]
        do:
          - require: not is_out(fighter)
            otherwise: "{fighter} is out of the fight."
          - require: not fighter.conditions.staring
            otherwise: "{fighter} is already in a staredown."
          - call: leave_duel
            pass: [fighter]
            quiet: true
      - {call: begin_staring, with: {fighter: first, rival: second}, quiet: true}
      - {call: begin_staring, with: {fighter: second, rival: first}, quiet: true}

  first_strike:
    about: The staredown breaks. Both attack at once, for multiplied damage.
    inputs:
      first: combatant
      second: combatant
      rounds:
        type: int
        min: 0
        default_from: first.rounds_stared if second in [stare.rival for stare in first.conditions.staring] else 0
        about: Rounds of staring. By default, those that the two have stared in this fight.
    steps:
      - say: "{first} and {second} strike at once, after {rounds} {'round' if rounds == 1 else 'rounds'} of staring"
      - call: break_stare
        pass: [first, second]
      - id: multiplier
        let:
          full_multiplier: stare_multiplier[rounds]
      - say: "{first} swings"
      - {id: first_swing, call: swing, with: {attacker: first, target: second}, as: first_swing}
      - say: "{second} swings"
      - {id: second_swing, call: swing, with: {attacker: second, target: first}, as: second_swing}
      # Each multiplier is of the damage that he receives.
      - quiet: true
        let:
          first_multiplier: full_multiplier if second_swing.hit else 0
          second_multiplier: full_multiplier if first_swing.hit else 0
      - id: both_hit
        if: first_swing.hit and second_swing.hit
        then:
          - let:
              margin: abs(first_swing.total - second_swing.total)
              relief: margin_relief[margin]
              lesser_multiplier: full_multiplier - relief
          - when: lesser_multiplier < 1
            let:
              lesser_multiplier: least_multiplier
          - if: first_swing.total > second_swing.total
            then:
              - let: {first_multiplier: lesser_multiplier}
            else:
              - let: {second_multiplier: lesser_multiplier}
      - let: {first_takes: 0, second_takes: 0}
      - id: first_cuts
        if: second_multiplier > 0
        then:
          - say: "{first} hits {second}"
          - {call: cut, with: {attacker: first, target: second}, as: first_cut}
          - let:
              second_takes: first_cut.damage * second_multiplier
      - id: second_cuts
        if: first_multiplier > 0
        then:
          - say: "{second} hits {first}"
          - {call: cut, with: {attacker: second, target: first}, as: second_cut}
          - let:
              first_takes: second_cut.damage * first_multiplier
      - id: wounds
        set:
          first.hp: first.hp - first_takes
          second.hp: second.hp - second_takes
    outputs: [first_multiplier, second_multiplier, first_takes, second_takes]

  interfere:
    about: A third party breaks into a staredown. The duel is unresolved, and normal combat resumes.
    inputs:
      duelist: {type: combatant, about: Either of the two.}
    steps:
      - require: duelist.conditions.staring
        otherwise: "{duelist} is not in a staredown."
      - say: "The duel of {duelist} and {duelist.conditions.staring[0].rival} is broken off, unresolved"
      - call: leave_duel
        with: {fighter: duelist}

  fight_on:
    about: After the first strike, give up the duel for normal combat.
    inputs:
      duelist: {type: combatant, about: Either of the two.}
    steps:
      - require: duelist.conditions.blades_crossed
        otherwise: "{duelist} has not just traded first strikes."
      - say: "{duelist} and {duelist.conditions.blades_crossed[0].rival} fight on"
      - call: leave_duel
        with: {fighter: duelist}
        quiet: true

  draw:
    about: Take the weapon in hand ahead of time, so as to strike at no penalty.
    inputs: {fighter: combatant}
    steps:
      - say: "{fighter} draws"
      - set:
          fighter.drawn: true

  sheathe:
    about: Put the weapon away.
    inputs: {fighter: combatant}
    steps:
      - say: "{fighter} puts his weapon away"
      - set:
          fighter.drawn: false

  # Book-keeping.

  begin_staring:
    about: Each duelist's part is his own doing, so a tie does not hold it back.
    internal: true
    by: fighter
    inputs: {fighter: combatant, rival: combatant}
    steps:
      - {apply: staring, to: fighter, pass: [rival], until: fight_end}

  cross_blades:
    about: Likewise for his part in the first strike.
    internal: true
    by: fighter
    inputs: {fighter: combatant, rival: combatant}
    steps:
      - {apply: blades_crossed, to: fighter, pass: [rival], until: fight_end}

  break_stare:
    about: Turns the staredown of these two, if they are in one, into its aftermath.
    internal: true
    inputs: {first: combatant, second: combatant}
    steps:
      - require: first != second
        otherwise: A duel takes two.
      - if: second in [stare.rival for stare in first.conditions.staring]
        quiet: true
        then:
          - {call: leave_duel, with: {fighter: first}}
          - {call: cross_blades, with: {fighter: first, rival: second}}
          - {call: cross_blades, with: {fighter: second, rival: first}}
      - each: fighter
        in: [first, second]
        do:
          - {when: fighter.conditions.staring, call: interfere, with: {duelist: fighter}}
          - {emit: seen_fighting, to: fighter}

  leave_duel:
    about: Ends whatever duel he is in, for his rival too.
    internal: true
    inputs: {fighter: combatant}
    steps:
      - each: duelist
        in: >-
          [fighter] + [stare.rival for stare in fighter.conditions.staring]
          + [clash.rival for clash in fighter.conditions.blades_crossed]
        do:
          - {remove: staring, from: duelist}
          - {remove: blades_crossed, from: duelist}
          - set:
              duelist.rounds_stared: 0

  before_normal_attack:
    about: What a normal attack does to a duel. The host game calls it ahead of each one.
    internal: true
    inputs: {attacker: combatant, target: combatant}
    steps:
      - require: target not in [stare.rival for stare in attacker.conditions.staring]
        otherwise: "{attacker} and {target} are in a staredown, where both strike at once: use first_strike."
      - each: fighter
        in: [attacker, target]
        do:
          - {when: fighter.conditions.staring, call: interfere, with: {duelist: fighter}}
          - {when: fighter.conditions.blades_crossed, call: fight_on, with: {duelist: fighter}}
      - emit: seen_fighting
        to: attacker

  # How a duel runs in a fight.

  champions_meet:
    about: The first duelist listed faces the first duelist among his foes, if there is one.
    internal: true
    steps:
      - quiet: true
        let:
          willing: "[fighter for fighter in everyone if fighter.duelist and not is_out(fighter)]"
          rivals: "[fighter for fighter in willing if fighter.side != willing[0].side]"
      - when: rivals
        call: face_off
        with:
          first: willing[0]
          second: rivals[0]

  duel_or_melee:
    about: Orders a round. While a staredown lasts there is no initiative, and the others stand and watch.
    internal: true
    steps:
      - each: fighter
        in: "[fighter for fighter in everyone if fighter.conditions.staring or fighter.conditions.blades_crossed]"
        do:
          - {when: is_out(fighter), call: leave_duel, pass: [fighter], quiet: true}
      - each: fighter
        in: "[fighter for fighter in everyone if fighter.conditions.blades_crossed]"
        do:
          - when: fighter.conditions.blades_crossed
            call: after_the_strike
            with:
              first: fighter
              second: fighter.conditions.blades_crossed[0].rival
      - quiet: true
        let:
          duelists: "[fighter for fighter in everyone if fighter.conditions.staring]"
      - when: not duelists
        call: melee_order
      # The two of a duel share one turn, under the name of the one listed first.
      - while: duelists
        quiet: true
        do:
          - let:
              duelist: duelists[0]
              duelists: duelists - [duelist, duelist.conditions.staring[0].rival]
          - {turn: duelist, at: 0, action: staredown_turn}

  after_the_strike:
    about: Both still stand. A second staredown needs both to want it; by default, those with over half their hp do.
    internal: true
    inputs: {first: combatant, second: combatant}
    steps:
      - let:
          agreed: true
      - each: duelist
        in: [first, second]
        do:
          - if: agreed
            then:
              - id: after_strike
                choose: after_strike
                from: ['stare', 'fight']
                default: ('stare' if duelist.hp > duelist.max_hp / 2 else 'fight')
                ask: Does {duelist} stare again, or fight on?
              - quiet: true
                let:
                  agreed: after_strike == 'stare'
      - {when: agreed, call: face_off, pass: [first, second]}
      - {when: not agreed, call: fight_on, with: {duelist: first}}

  staredown_turn:
    about: A round of a staredown. An onlooker may break in; if none does, either duelist may strike.
    internal: true
    inputs: {actor: combatant}
    steps:
      - each: onlooker
        in: "[fighter for fighter in everyone if fighter.interferes_after != null and not is_out(fighter)]"
        do:
          - if: actor.conditions.staring and not onlooker.conditions.staring and not onlooker.conditions.blades_crossed
            then:
              - id: meddle
                choose: meddle
                from: ['watch', 'interfere']
                default: ('interfere' if actor.rounds_stared >= onlooker.interferes_after else 'watch')
                ask: Does {onlooker} watch, or interfere?
                quiet: true
              - if: meddle == 'interfere'
                then:
                  - say: "{onlooker} rushes in"
                  - {call: interfere, with: {duelist: actor}}
      - each: duelist
        in: "[actor] + [stare.rival for stare in actor.conditions.staring]"
        do:
          - if: duelist.conditions.staring
            then:
              - id: intent
                choose: intent
                from: ['stare', 'strike']
                default: ('strike' if duelist.rounds_stared >= duelist.patience else 'stare')
                ask: Does {duelist} stare, or strike?
                quiet: true
              - when: intent == 'strike'
                call: first_strike
                with:
                  first: duelist
                  second: duelist.conditions.staring[0].rival
      - when: actor.conditions.staring
        say: "{actor} and {actor.conditions.staring[0].rival} stare, and the multiplier stands at
          x{stare_multiplier[actor.rounds_stared + 1]}"
