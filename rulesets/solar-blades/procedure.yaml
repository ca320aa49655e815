# yaml-language-server: $schema=../../schemas/part.schema.json
actions:
  surprise:
    about: Starts a fight. The side that has surprise takes one full round before anyone rolls for initiative.
    inputs:
      ambushers: {type: text, optional: true, about: "The side that may have surprise. Without one, nobody does."}
      test:
        one_of: [none, prevent, secure]
        default: none
        about: One of the victims tests to prevent the surprise, or one of the ambushers to secure it.
      attribute:
        one_of: [physique, agility, intellect, willpower]
        default_from: ('agility' if test == 'secure' else 'intellect')
        about: What that test is made on.
      difficulty: {type: int, default: 0, min: 0, about: The Difficulty of that test.}
    steps:
      - let:
          surprised: ambushers != null
        quiet: true
      - require: surprised or test == 'none'
        otherwise: A test for surprise needs ambushers, the name of a side.
      - if: surprised
        then:
          - require: ambushers in sides
            otherwise: "No side is called {ambushers}. The sides are: {sides}."
          - say: "An ambush by {ambushers}"
          - quiet: true
            let:
              party: "[one for one in everyone if one.side == ambushers and not is_out(one)]"
              victims: "[one for one in everyone if one.side != ambushers and not is_out(one)]"
              testers: "[one for one in (party if test == 'secure' else victims) if not one.is_opponent]"
          - when: test != 'none' and not testers
            say: Opponents make no tests, so the surprise stands
          - id: test
            if: test != 'none' and len(testers) > 0
            then:
              - let:
                  best: max([one[attribute] for one in testers])
                quiet: true
              - choose: tester
                from: testers
                default: "[one for one in testers if one[attribute] == best][0]"
                ask: Who makes the test?
              - {call: attribute_test, with: {who: tester}, pass: [attribute, difficulty], as: attempt}
              - let:
                  surprised: attempt.success if test == 'secure' else not attempt.success
                quiet: true
          - id: surprise_round
            if: surprised
            then:
              - {call: sort_by_pace, with: {fighters: party}, as: sorted}
              - say: "Surprise! A free round for {sorted.order}"
              - each: fighter
                in: sorted.order
                do: [{turn: fighter, at: 0, quiet: true}]
            else:
              - say: Nobody is surprised
    outputs: [surprised]

  acts_first:
    about: Whether a character's Agility test puts them ahead of one opponent. A fight rolls this by itself.
    inputs:
      who: combatant
      opponent: combatant
      positive: {type: bool, default: false, about: The Overlord grants a Positive Die.}
      negative: {type: bool, default: false, about: The Overlord imposes a Negative Die.}
    steps:
      - say: "{who} tries to act before {opponent}"
      - {call: roll_initiative, pass: [who, positive, negative], as: rolled}
      - id: before
        let:
          initiative: rolled.initiative
          before: initiative > opponent.hd
    outputs: [before]

  roll_initiative:
    about: An Agility test with no Difficulty. A success counts as the number rolled, and a failure as 0.
    internal: true
    inputs:
      who: combatant
      positive: {type: bool, default: false}
      negative: {type: bool, default: false}
    steps:
      - {call: attribute_test, with: {attribute: ('agility')}, pass: [who, positive, negative], as: test}
      - id: initiative
        quiet: true
        let:
          initiative: test.die if test.success else who.failure_counts_as
    outputs: [initiative]

  act_in_order:
    about: Queues a round. The order is settled in round 1, and again only when someone new has to fit in.
    internal: true
    steps:
      - id: settle
        when: any([one.place == null and not is_out(one) for one in everyone])
        call: settle_order
      - each: fighter
        in: "[one for one in everyone if one.place != null]"
        do: [{turn: fighter, at: fighter.place, quiet: true}]

  settle_order:
    about: >-
      Rolls initiative for each character who has none yet, and gives everyone a place. A fight does this by itself.
      Do it again for characters who want to change places, or after setting an initiative; it holds from next round.
    steps:
      - say: Initiative
      - let:
          fighters: "[one for one in everyone if not is_out(one)]"
        quiet: true
      - id: roll
        each: who
        in: "[one for one in fighters if not one.is_opponent and one.initiative == null]"
        do:
          - {call: roll_initiative, pass: [who], as: rolled}
          - set: {who.initiative: rolled.initiative}
      - {call: sort_by_pace, pass: [fighters], as: sorted}
      - each: fighter
        in: everyone - fighters
        do: [{set: {fighter.place: null}}]
      - let: {place: 0}
      - each: fighter
        in: sorted.order
        quiet: true
        do:
          - let: {place: place + 1}
          - set: {fighter.place: place}
      - say: "The order: {sorted.order}"

  sort_by_pace:
    about: Highest roll or HD first. Friends with no opponent or rival between them go in any order they like.
    internal: true
    inputs:
      fighters: {list_of: combatant}
    steps:
      - let: {order: []}
      - while: fighters
        do:
          - quiet: true
            let:
              top_pace: max([one.pace for one in fighters])
              fastest: "[one for one in fighters if one.pace == top_pace]"
              first: fastest[0]
          - if: first.is_opponent
            then:
              - let: {group: fastest}
            else:
              - quiet: true
                let:
                  friends: "[one for one in fighters if one.side == first.side and not one.is_opponent]"
                  limit: max([0] + [one.pace for one in fighters - friends])
                  # Of those tied with a rival, only the ones listed before every such rival go first.
                  tied: "[one for one in fighters if one.pace == limit]"
                  ahead: min([len(tied)] + [i for i in range(len(tied)) if tied[i] not in friends])
                  free: "[one for one in friends if one.pace > limit or one in [tied[i] for i in range(ahead)]]"
              - {call: choose_order, with: {friends: free}, as: chosen}
              - let: {group: chosen.order}
          - quiet: true
            let:
              order: order + group
              fighters: fighters - group
    outputs: [order]

  choose_order:
    about: Friends choose their order. By default those with a place keep it, and the rest go by the higher roll.
    internal: true
    inputs:
      friends: {list_of: combatant}
    steps:
      - let: {order: []}
      - while: friends
        do:
          - quiet: true
            let:
              places: "[one.place for one in friends if one.place != null]"
              best: min(places) if places else max([one.pace for one in friends])
              suggested: "[one for one in friends if (one.place if places else one.pace) == best][0]"
          - id: next_to_act
            choose: next_to_act
            from: friends
            default: suggested
            ask: Who goes next?
          - quiet: true
            let:
              order: order + [next_to_act]
              friends: friends - [next_to_act]
    outputs: [order]

  take_turn:
    about: Unattended, everyone attacks the foe with the least Vitality left.
    internal: true
    inputs: {actor: combatant}
    steps:
      - set: {actor.unattended: true}
      - let:
          least: min([foe.vitality for foe in foes(actor)])
        quiet: true
      - id: target
        choose: target
        from: foes(actor)
        default: "[foe for foe in foes(actor) if foe.vitality == least][0]"
        ask: Who is the target?
      - id: attack
        call: attack
        with: {attacker: actor}
        pass: [target]

  take_stock:
    about: The end of a round. Opponents roll to flee if the program played any turn; otherwise the Overlord decides.
    internal: true
    steps:
      - quiet: true
        let:
          standing: "[one for one in everyone if not is_out(one)]"
          unattended: any([one.unattended for one in everyone])
      - say: "The Overlord takes stock. Still fighting: {standing}"
      - id: flight
        if: unattended
        then:
          - each: side
            in: sides
            do: [{call: test_nerve, pass: [side]}]
          - each: fighter
            in: everyone
            do: [{set: {fighter.unattended: false}}]
        else:
          - say: Does anyone flee or surrender? There is always a way out.

  test_nerve:
    about: A side that has lost half its opponents rolls 1d20, and each of the rest flees if it is over 10 + HD.
    inputs:
      side: {type: text, about: The name of a side in the fight.}
    steps:
      - require: side in sides
        otherwise: "No side is called {side}. The sides are: {sides}."
      - quiet: true
        let:
          band: "[one for one in everyone if one.side == side and one.is_opponent]"
          losses: len([one for one in band if is_out(one)])
          wavering: "[one for one in band if not is_out(one) and not one.fearless]"
          still_fighting: len(wavering) > 0 and len(foes(wavering[0])) > 0
          shaken: still_fighting and losses > 0 and losses >= len(band) * breaking_point
      - id: waver
        if: shaken
        then:
          - say: "With {losses} of {len(band)} lost, {side} may break"
          - roll:
              die: 1d20
          - each: opponent
            in: wavering
            do:
              - id: nerve
                let:
                  nerve: base_nerve + opponent.hd
                  breaks: die > nerve
              - if: breaks
                then: [{call: flee, with: {who: opponent}}]
                else: [{say: "{opponent} fights on"}]

  flee:
    about: Leaves the fight. It takes no roll, for even a hopeless fight has a way out; the Overlord names the price.
    inputs:
      who: combatant
      whole_side: {type: bool, default: false, about: Everyone still fighting on that side does the same.}
    steps:
      - say: "{who} flees"
      - require: not is_out(who)
        otherwise: "{who} is already out of the fight."
      - each: fighter
        in: "[who] + allies(who) if whole_side else [who]"
        do: [{apply: fled, to: fighter}]

  surrender:
    about: Gives up the fight.
    inputs:
      who: combatant
      whole_side: {type: bool, default: false, about: Everyone still fighting on that side does the same.}
    steps:
      - say: "{who} surrenders"
      - require: not is_out(who)
        otherwise: "{who} is already out of the fight."
      - each: fighter
        in: "[who] + allies(who) if whole_side else [who]"
        do: [{apply: surrendered, to: fighter}]
