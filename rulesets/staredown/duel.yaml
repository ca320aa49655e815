# yaml-language-server: $schema=../../schemas/part.schema.json
actions:
  face_off:
    about: Begin a staredown, or a second one. Each round that ends from now on is a round of staring.
    inputs: {first: combatant, second: combatant}
    steps:
      - say: "{first} and {second} lock eyes"
      - {require: first != second, otherwise: A duel takes two.}
      - each: fighter
        in: [first, second]
        do:
          - {require: not is_out(fighter), otherwise: "{fighter} is out of the fight."}
          - {require: not fighter.conditions.staring, otherwise: "{fighter} is already in a staredown."}
          - {call: leave_duel, pass: [fighter]}
      - {call: begin_staring, with: {fighter: first, rival: second}}
      - {call: begin_staring, with: {fighter: second, rival: first}}

  first_strike:
    about: The staredown breaks. Both attack at once, for multiplied damage.
    inputs:
      first: combatant
      second: combatant
      rounds:
        type: int
        min: 0
        default_from: first.rounds_stared if second in stared_at_by(first) else 0
        about: Rounds of staring. By default, those that the two have stared in this fight.
    outputs:
      first_multiplier: {type: int, about: Of the damage that the first receives.}
      second_multiplier: {type: int, about: Of the damage that the second receives.}
      first_takes: {type: int, default: 0}
      second_takes: {type: int, default: 0}
    explain: [full_multiplier, margin, relief, lesser_multiplier, first_takes, second_takes]
    steps:
      - say: "{first} and {second} strike at once, after {rounds} {'round' if rounds == 1 else 'rounds'} of staring"
      - {call: break_stare, pass: [first, second]}
      - {id: multiplier, let: {full_multiplier: "stare_multiplier[rounds]"}}
      - say: "{first} swings."
      - {id: first_swing, call: swing, with: {attacker: first, target: second}, as: first_swing}
      - say: "{second} swings."
      - {id: second_swing, call: swing, with: {attacker: second, target: first}, as: second_swing}
      - let:
          first_multiplier: full_multiplier if second_swing.hit else 0
          second_multiplier: full_multiplier if first_swing.hit else 0
      - id: both_hit
        if: first_swing.hit and second_swing.hit
        then:
          - say: Both hit.
          - let:
              margin: abs(first_swing.total - second_swing.total)
              relief: margin_relief[margin]
              lesser_multiplier: full_multiplier - relief
          - {when: lesser_multiplier < 1, let: {lesser_multiplier: least_multiplier}}
          - if: first_swing.total > second_swing.total
            then: [{let: {first_multiplier: lesser_multiplier}}]
            else: [{let: {second_multiplier: lesser_multiplier}}]
      - id: first_cuts
        if: second_multiplier > 0
        then:
          - {call: cut, with: {attacker: first, target: second}, as: first_cut}
          - let: {second_takes: first_cut.damage * second_multiplier}
          - say: "{first} cuts {second} at x{second_multiplier}, for {second_takes} damage."
      - id: second_cuts
        if: first_multiplier > 0
        then:
          - {call: cut, with: {attacker: second, target: first}, as: second_cut}
          - let: {first_takes: second_cut.damage * first_multiplier}
          - say: "{second} cuts {first} at x{first_multiplier}, for {first_takes} damage."
      - id: wounds
        if: first_multiplier > 0 or second_multiplier > 0     # not the swings, whose totals the odds can then forget
        then:
          - {call: land_blow, with: {attacker: first, target: second, damage: second_takes}, as: on_second}
          - {call: land_blow, with: {attacker: second, target: first, damage: first_takes}, as: on_first}
          - {let: {first_takes: on_first.damage, second_takes: on_second.damage}, quiet: true}

  land_blow:
    about: Deal the damage of a blow. If its swing was a critical, that follows.
    internal: true
    inputs: {attacker: combatant, target: combatant, damage: int}
    outputs: [damage]
    steps:
      - {call: take_damage, pass: [target, damage], as: taken}
      - let: {damage: taken.damage}
      - if: attacker.struck_true
        then:
          - set: {attacker.struck_true: false}
          - {emit: critically_hit, to: target, with: {by: attacker}}

  interfere:
    about: A third party breaks into a staredown. The duel is unresolved, and normal combat resumes.
    inputs:
      duelist: {type: combatant, about: Either of the two.}
    steps:
      - {require: duelist.conditions.staring, otherwise: "{duelist} is not in a staredown."}
      - say: The duel of {duelist} and {staring_rival(duelist)} is broken off, unresolved.
      - {call: leave_duel, with: {fighter: duelist}}

  fight_on:
    about: After the first strike, give up the duel for normal combat.
    inputs:
      duelist: {type: combatant, about: Either of the two.}
    steps:
      - {require: duelist.conditions.blades_crossed, otherwise: "{duelist} has not just traded first strikes."}
      - say: "{duelist} and {crossed_rival(duelist)} fight on."
      - {call: leave_duel, with: {fighter: duelist}}

  draw:
    about: Take the weapon in hand ahead of time, so as to strike at no penalty.
    inputs: {fighter: combatant}
    steps:
      - say: "{fighter} draws"
      - set: {fighter.drawn: true}

  sheathe:
    about: Put the weapon away.
    inputs: {fighter: combatant}
    steps:
      - say: "{fighter} puts his weapon away"
      - set: {fighter.drawn: false}

  # How a duel runs in a fight.

  champions_meet:
    about: The first duelist listed faces the first duelist among his foes, if there is one.
    internal: true
    steps:
      - let:
          willing: "[who for who in everyone if who.duelist and not is_out(who)]"
          rivals: "[who for who in foes(willing[0]) if who.duelist] if willing else []"
      - {when: rivals, call: face_off, with: {first: "willing[0]", second: "rivals[0]"}}

  duel_or_melee:
    about: Orders a round. While a staredown lasts there is no initiative, and the others stand and watch.
    internal: true
    steps:
      - let: {dueling: those_dueling()}
      - {each: fighter, in: dueling, do: [{when: not can_act(fighter), call: leave_duel, pass: [fighter]}]}
      - each: fighter
        in: dueling
        do:
          - when: fighter.conditions.blades_crossed
            call: after_the_strike
            with: {first: fighter, second: crossed_rival(fighter)}
      - let: {duelists: those_staring(dueling)}
      - {when: not duelists, call: melee_order}
      - about: An onlooker who has turns to lose gets one, so that it counts.
        when: duelists
        each: who
        in: >-
          [one for one in duelists if leads_his_duel(one, duelists)]
          + [one for one in everyone if not (can_act(one) or is_out(one))]
        do: [{turn: who, at: 0, action: staredown_turn, quiet: true}]

  staredown_turn:
    about: A round of a staredown. An onlooker may break in; if none does, either duelist may strike.
    internal: true
    inputs: {actor: combatant}
    steps:
      - each: onlooker
        in: "[who for who in everyone if who.interferes_after != null and can_act(who)]"
        do:
          - if: actor.conditions.staring and onlooker not in those_dueling()
            then:
              - id: meddle
                choose: meddle
                options: {watch: {about: Let the duel go on.}, interfere: {about: Break it up.}}
                default: ('interfere' if actor.rounds_stared >= onlooker.interferes_after else 'watch')
                ask: watch the duel or interfere
                quiet: true
              - if: meddle == 'interfere'
                then:
                  - say: "{onlooker} rushes in."
                  - {call: interfere, with: {duelist: actor}}
      - when: actor.conditions.staring
        each: duelist
        in: [actor, staring_rival(actor)]
        do:
          - if: duelist.conditions.staring
            then:
              - id: intent
                choose: intent
                options: {stare: {about: Let the multiplier rise.}, strike: {about: Both attack at once.}}
                default: ('strike' if has_stared_enough(duelist, staring_rival(duelist)) else 'stare')
                ask: "stare on, or strike at {staring_rival(duelist)} for
                  x{stare_multiplier[duelist.rounds_stared]} damage"
                quiet: true
              - if: intent == 'strike'
                then:
                  - each: fighter
                    in: [duelist, staring_rival(duelist)]
                    do: [{when: fighter.conditions.holding_back, call: weigh_pretense, pass: [fighter]}]
                  - {call: first_strike, with: {first: duelist, second: staring_rival(duelist)}}
      - when: actor.conditions.staring
        say: "{actor} and {staring_rival(actor)} stare, and the multiplier stands at
          x{stare_multiplier[actor.rounds_stared + 1]}."

  weigh_pretense:
    about: With his life at stake, one who has hidden his skill may show it. By default all but a player do.
    internal: true
    inputs: {fighter: combatant}
    steps:
      - choose: pretense
        options:
          hold_back: {about: Strike with the lower bonus.}
          show_skill: {about: Strike with the whole bonus., steps: [{call: show_skill, pass: [fighter]}]}
        default: ('hold_back' if is_player(fighter) else 'show_skill')
        ask: hold back in the first strike, or show all your skill

  after_the_strike:
    about: Both still stand. A second staredown needs both to want it; by default, those with over half their hp do.
    internal: true
    inputs: {first: combatant, second: combatant}
    outputs: {agreed: {type: bool, default: true}}
    explain: []
    steps:
      - each: duelist
        in: [first, second]
        do:
          - if: agreed
            then:
              - id: after_strike
                choose: after_strike
                options: {stare: {about: Begin a second staredown.}, fight: {about: Turn to normal combat.}}
                default: ('stare' if duelist.hp > duelist.max_hp / 2 and not has_the_numbers(duelist) else 'fight')
                ask: stare again or fight on
              - let: {agreed: after_strike == 'stare'}
      - {when: agreed, call: face_off, pass: [first, second]}
      - {when: not agreed, call: fight_on, with: {duelist: first}}

  before_normal_attack:
    about: What a normal attack does to a duel. The host game calls it ahead of each one.
    internal: true
    inputs: {attacker: combatant, target: combatant}
    steps:
      - when: attacker.conditions.staring
        require: target not in stared_at_by(attacker)
        otherwise: "{attacker} and {target} are in a staredown, where both strike at once: use first_strike."
      - each: fighter
        in: [attacker, target]
        do:
          - {when: fighter.conditions.staring, call: interfere, with: {duelist: fighter}}
          - {when: fighter.conditions.blades_crossed, call: fight_on, with: {duelist: fighter}}
      - {emit: seen_fighting, to: attacker}

  # Keeping track of who is in a duel with whom.

  begin_staring:
    about: Each duelist's part is his own doing, so a tie does not hold it back.
    internal: true
    by: fighter
    inputs: {fighter: combatant, rival: combatant}
    steps: [{apply: staring, to: fighter, pass: [rival], quiet: true}]

  cross_blades:
    about: Likewise for his part in the first strike.
    internal: true
    by: fighter
    inputs: {fighter: combatant, rival: combatant}
    steps: [{apply: blades_crossed, to: fighter, pass: [rival], quiet: true}]

  break_stare:
    about: Turns the staredown of these two, if they are in one, into its aftermath.
    internal: true
    inputs: {first: combatant, second: combatant}
    steps:
      - {require: first != second, otherwise: A duel takes two.}
      - if: second in stared_at_by(first)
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
        in: "[fighter] + stared_at_by(fighter) + [clash.rival for clash in fighter.conditions.blades_crossed]"
        quiet: true
        do:
          - {remove: staring, from: duelist}
          - {remove: blades_crossed, from: duelist}
          - set: {duelist.rounds_stared: 0}

functions:
  # His rival in a staredown, and just after the first strike. The list is empty if he has none.
  staring_rival: {inputs: {who: combatant}, is: "who.conditions.staring[0].rival"}
  crossed_rival: {inputs: {who: combatant}, is: "who.conditions.blades_crossed[0].rival"}
  stared_at_by: {inputs: {who: combatant}, is: "[stare.rival for stare in who.conditions.staring]"}

  those_dueling: {is: "[who for who in everyone if who.conditions.staring or who.conditions.blades_crossed]"}
  those_staring: {inputs: {among: {list_of: combatant}}, is: "[who for who in among if who.conditions.staring]"}
  has_stared_enough:
    about: A high multiplier gives a weaker man his chance. So one who would wait for the highest may strike sooner.
    inputs: {who: combatant, rival: combatant}
    is: >-
      who.rounds_stared >= who.patience
      or who.patience >= 5 and who.rounds_stared > 0
      and (has_the_numbers(who) or who.true_skill >= rival.shown_skill + 3 and who.hp >= rival.hp)
  has_the_numbers:
    about: Such a side gains by normal combat, in which all its men take part.
    inputs: {who: combatant}
    is: len(allies(who)) >= len(foes(who))
  leads_his_duel:
    about: The two of a duel share one turn, under the name of the one listed first.
    inputs: {who: combatant, duelists: {list_of: combatant}}
    is: who == [one for one in duelists if one == who or one == staring_rival(who)][0]
