# yaml-language-server: $schema=../../schemas/part.schema.json
functions:
  left_standing: {inputs: &group {group: {list_of: combatant}}, is: "[one for one in group if not is_out(one)]"}
  characters_in: {inputs: *group, is: "[one for one in group if not one.is_opponent]"}
  able_to_fear:  {inputs: *group, is: "[one for one in group if not one.fearless]"}
  yet_to_roll:   {inputs: *group, is: "[one for one in group if not one.is_opponent and one.initiative == null]"}
  yet_to_place:  {inputs: *group, is: "[one for one in group if one.place == null and not is_out(one)]"}
  auto_played:   {inputs: *group, is: "[one for one in group if one.unattended]"}
  with_a_place:  {inputs: *group, is: "[one for one in group if one.place != null]"}
  has_foes:      {inputs: *group, is: "len(group) > 0 and len(foes(group[0])) > 0"}
  highest_pace:  {inputs: *group, is: "max([one.pace for one in group]) if group else 0"}
  at_pace:       {inputs: {<<: *group, pace: number}, is: "[one for one in group if one.pace == pace]"}
  on_side:       {inputs: {<<: *group, side: text}, is: "[one for one in group if one.side == side]"}
  opponents_on:  {inputs: {side: text}, is: "[one for one in everyone if one.side == side and one.is_opponent]"}
  at_place:      {inputs: {<<: *group, place: int}, is: "[one for one in group if one.place == place]"}
  at_vitality:   {inputs: {<<: *group, vitality: int}, is: "[one for one in group if one.vitality == vitality]"}
  all_but:       {inputs: {<<: *group, these: {list_of: combatant}}, is: "[one for one in group if one not in these]"}
  fastest_of:    {inputs: *group, is: "at_pace(group, highest_pace(group))"}
  first_placed:  {inputs: *group, is: "at_place(group, min([one.place for one in group]))[0]"}
  weakest_of:    {inputs: *group, is: "at_vitality(group, min([one.vitality for one in group]))"}
  best_at:
    inputs: {<<: *group, attribute: &attribute {one_of: [physique, agility, intellect, willpower]}}
    is: "[one for one in group if one[attribute] == max([other[attribute] for other in group])][0]"
  before_any_rival:
    about: Those of a group who are listed before all who are not among the friends.
    inputs: {<<: *group, friends: {list_of: combatant}}
    is: "group[:min([len(group)] + [i for i in range(len(group)) if group[i] not in friends])]"
  free_to_go:
    about: The friends who are faster than their fastest rival, or as fast and listed first.
    inputs: {<<: *group, friends: {list_of: combatant}, rival_pace: number}
    is: >-
      [one for one in friends if one.pace > rival_pace
      or one.pace == rival_pace and one in before_any_rival(at_pace(group, rival_pace), friends)]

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
        <<: *attribute
        default_from: ('agility' if test == 'secure' else 'intellect')
        about: What that test is made on.
      difficulty: {type: int, default: 0, min: 0, about: The Difficulty of that test.}
    outputs: [surprised]
    explain: []
    steps:
      - let: {surprised: ambushers != null}
      - {require: surprised or test == 'none', otherwise: "A test for surprise needs ambushers, the name of a side."}
      - if: surprised
        then:
          - {require: ambushers in sides, otherwise: "No side is called {ambushers}. The sides are: {sides}."}
          - say: "An ambush by {ambushers}"
          - let:
              party: on_side(left_standing(everyone), ambushers)
              victims: all_but(left_standing(everyone), party)
              testers: characters_in(party if test == 'secure' else victims)
          - {when: test != 'none' and not testers, say: "Opponents make no tests, so the surprise stands"}
          - id: test
            if: test != 'none' and len(testers) > 0
            then:
              - let: {best_tester: "best_at(testers, attribute)"}
              - {choose: tester, from: testers, default: best_tester, for: best_tester, ask: who makes the test}
              - call: attribute_test
                with: {who: tester, purpose: attribute + ' test to ' + test + ' surprise'}
                pass: [attribute, difficulty]
                as: attempt
              - let: {surprised: attempt.success if test == 'secure' else not attempt.success}
          - id: surprise_round
            if: surprised
            then:
              - {call: sort_by_pace, with: {fighters: party}, as: sorted}
              - say: "Surprise! A free round for {sorted.order}"
              - {each: fighter, in: sorted.order, do: [{turn: fighter, at: 0, quiet: true}]}
            else:
              - say: Nobody is surprised

  acts_first:
    about: Whether a character's Agility test puts them ahead of one opponent. A fight rolls this by itself.
    inputs:
      who: combatant
      opponent: combatant
      positive: &positive {type: bool, default: false, about: The Overlord grants a Positive Die.}
      negative: &negative {type: bool, default: false, about: The Overlord imposes a Negative Die.}
    outputs: [before]
    explain: [before]
    steps:
      - say: "{who} tries to act before {opponent}"
      - {call: roll_initiative, pass: [who, positive, negative], as: rolled}
      - id: before
        let:
          initiative: rolled.initiative
          before: initiative > opponent.hd

  roll_initiative:
    about: An Agility test with no Difficulty. A success counts as the number rolled, and a failure as 0.
    internal: true
    inputs: {who: combatant, positive: *positive, negative: *negative}
    outputs: [initiative]
    explain: []
    steps:
      - call: attribute_test
        with: {attribute: ('agility'), purpose: ('initiative')}
        pass: [who, positive, negative]
        as: test
      - {id: initiative, let: {initiative: test.die if test.success else who.failure_counts_as}}
      - {when: not test.success and initiative > 0, say: "The Overlord lets the failure count as {initiative}"}

  act_in_order:
    about: Queues a round. The order is settled in round 1, and again only when someone new has to fit in.
    internal: true
    explain: []
    steps:
      - {id: settle, when: yet_to_place(everyone), call: settle_order}
      - {each: fighter, in: with_a_place(everyone), do: [{turn: fighter, at: fighter.place, quiet: true}]}

  settle_order:
    about: >-
      Each character who has no initiative yet rolls for it, and everyone takes a place. A fight does this by itself.
      Do it again for characters who want to change places, or after setting an initiative; it holds from next round.
    explain: []
    steps:
      - say: Initiative
      - let: {fighters: left_standing(everyone)}
      - id: roll
        each: who
        in: yet_to_roll(fighters)
        do:
          - {call: roll_initiative, pass: [who], as: rolled}
          - set: {who.initiative: rolled.initiative}
      - {call: sort_by_pace, pass: [fighters], as: sorted}
      - {each: fighter, in: "all_but(everyone, fighters)", do: [{set: {fighter.place: null}}]}
      - {each: ahead, in: range(len(sorted.order)), do: [{set: {"sorted.order[ahead].place": ahead + 1}}]}
      - say: "The order: {sorted.order}"

  sort_by_pace:
    about: Highest roll or HD first. Friends with no opponent or rival between them go in any order they like.
    internal: true
    inputs: {fighters: {list_of: combatant}}
    outputs: &order {order: {list_of: combatant, default: []}}
    explain: []
    steps:
      - while: fighters
        do:
          - let: {group: fastest_of(fighters), first: "group[0]"}
          - if: not first.is_opponent
            then:
              - let: {friends: "characters_in(on_side(fighters, first.side))"}
              - call: choose_order
                with: {friends: "free_to_go(fighters, friends, highest_pace(all_but(fighters, friends)))"}
                as: chosen
              - let: {group: chosen.order}
          - let: {order: order + group, fighters: "all_but(fighters, group)"}

  choose_order:
    about: Friends choose their order. By default those with a place keep it, and the rest go by the higher roll.
    internal: true
    inputs: {friends: {list_of: combatant}}
    outputs: *order
    explain: []
    steps:
      - while: friends
        do:
          - let:
              placed: with_a_place(friends)
              suggested: first_placed(placed) if placed else fastest_of(friends)[0]
          - id: next_to_act
            choose: next_to_act
            from: friends
            default: suggested
            for: suggested
            ask: who goes next
          - let: {order: "order + [next_to_act]", friends: "friends - [next_to_act]"}

  take_turn:
    about: Attack, flee, surrender or wait. Unattended, everyone attacks the foe with the least Vitality left.
    internal: true
    inputs: {actor: combatant}
    explain: []
    steps:
      - set: {actor.unattended: true}
      - id: deed
        choose: deed
        ask: what do you do
        options:
          attack:
            steps:
              - let: {targets: foes(actor)}
              - {id: target, choose: target, from: targets, default: weakest_of(targets), ask: attack whom}
              - {id: attack, call: attack, with: {attacker: actor}, pass: [target]}
          flee: {steps: [{call: flee, with: {who: actor}}]}
          surrender: {steps: [{call: surrender, with: {who: actor}}]}
          wait: {steps: [{say: "{actor} waits"}]}

  take_stock:
    about: The end of a round. Opponents roll to flee if the program played any turn; otherwise the Overlord decides.
    internal: true
    explain: []
    steps:
      - say: "The Overlord takes stock. Still fighting: {left_standing(everyone)}"
      - let: {played: auto_played(everyone), unattended: len(played) > 0}
      - id: flight
        if: unattended
        then:
          - {each: side, in: sides, do: [{call: test_nerve, pass: [side]}]}
          - {each: fighter, in: played, do: [{set: {fighter.unattended: false}}]}
        else:
          - say: Does anyone flee or surrender? There is always a way out.

  test_nerve:
    about: A side that has lost half its opponents rolls 1d20, and each of the rest flees if it is over 10 + HD.
    inputs:
      side: {type: text, about: The name of a side in the fight.}
    explain: [die, nerve, breaks]
    steps:
      - {require: side in sides, otherwise: "No side is called {side}. The sides are: {sides}."}
      - let:
          band: opponents_on(side)
          remaining: left_standing(band)
          losses: len(band) - len(remaining)
          wavering: able_to_fear(remaining)
          shaken: losses > 0 and has_foes(wavering) and losses >= len(band) * breaking_point
      - id: waver
        if: shaken
        then:
          - say: "With {losses} of {len(band)} lost, {side} may break"
          - {roll: {die: 1d20}, for: null, ask: "nerve of {side}"}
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
    about: Leave the fight. It takes no roll, for even a hopeless fight has a way out; the Overlord names the price.
    inputs: &leaving
      who: combatant
      whole_side: {type: bool, default: false, about: Everyone still fighting on that side does the same.}
    steps:
      - say: "{who} flees"
      - {require: not is_out(who), otherwise: "{who} is already out of the fight."}
      - {each: fighter, in: "[who] + allies(who) if whole_side else [who]", do: [{apply: fled, to: fighter}]}

  surrender:
    about: Give up, and take no more part in the fight.
    inputs: *leaving
    steps:
      - say: "{who} surrenders"
      - {require: not is_out(who), otherwise: "{who} is already out of the fight."}
      - {each: fighter, in: "[who] + allies(who) if whole_side else [who]", do: [{apply: surrendered, to: fighter}]}
