# yaml-language-server: $schema=../../schemas/part.schema.json
functions:
  first_group:
    about: Those at the head of a line who are all characters of one side, or all opponents of one side.
    inputs: {line: {list_of: combatant}}
    is: >-
      line[:min([len(line)] + [i for i in range(len(line))
      if line[i].side != line[0].side or line[i].is_opponent != line[0].is_opponent])]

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
    outputs: [surprised]
    explain: []
    steps:
      - let: {surprised: ambushers != null}
      - {require: surprised or test == 'none', otherwise: "A test for surprise needs ambushers, the name of a side."}
      - if: surprised
        then:
          - {require: ambushers in sides, otherwise: "No side is called {ambushers}. The sides are: {sides}."}
          - say: "An ambush is laid by {ambushers}"
          - let:
              party: "[one for one in standing(everyone) if one.side == ambushers]"
              victims: standing(everyone) - party
              testers: "[one for one in (party if test == 'secure' else victims) if not one.is_opponent]"
          - {when: test != 'none' and not testers, say: "Opponents make no tests, so the surprise stands."}
          - id: test
            if: test != 'none' and len(testers) > 0
            then:
              - let: {best_tester: "max(one in testers by one[attribute])"}
              - {choose: tester, from: testers, default: best_tester, for: best_tester, ask: who makes the test}
              - call: attribute_test
                with: {who: tester, purpose: attribute + ' test to ' + test + ' surprise'}
                pass: [attribute, difficulty]
                as: attempt
              - let: {surprised: attempt.success if test == 'secure' else not attempt.success}
          - id: surprise_round
            if: surprised
            then:
              - {call: sort_by_pace, with: {fighters: party}, as: ranked}
              - say: "Surprise! A free round goes to {ranked.order}."
              - {each: fighter, in: ranked.order, do: [{turn: fighter, at: 0, quiet: true}]}
            else: [{say: Nobody is surprised.}]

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
      - {id: before, let: {initiative: rolled.initiative, before: initiative > opponent.hd}}
      - say: "{who if before else opponent} acts first."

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
      - {when: not test.success and initiative > 0, say: "The Overlord lets the failure count as {initiative}."}

  act_in_order:
    about: Queues a round. The order is settled in round 1, and again only when someone new has to fit in.
    internal: true
    explain: []
    steps:
      - {id: settle, when: "[one for one in everyone if one.place == null and not is_out(one)]", call: settle_order}
      - each: fighter
        in: everyone
        do: [{when: fighter.place != null, turn: fighter, at: fighter.place, quiet: true}]

  settle_order:
    about: >-
      Each character who has no initiative yet rolls for it, and everyone takes a place. A fight does this by itself.
      Do it again for characters who want to change places, or after setting an initiative; it holds from next round.
    explain: []
    steps:
      - let: {fighters: standing(everyone)}
      - id: roll
        each: who
        in: "[one for one in fighters if not one.is_opponent and one.initiative == null]"
        do: [{call: roll_initiative, pass: [who], as: rolled}, {set: {who.initiative: rolled.initiative}}]
      - {call: sort_by_pace, pass: [fighters], as: ranked}
      - {each: fighter, in: everyone, do: [{when: is_out(fighter), set: {fighter.place: null}}]}
      - {each: ahead, in: range(len(ranked.order)), do: [{set: {"ranked.order[ahead].place": ahead + 1}}]}
      - say: "The order is {ranked.order}."

  sort_by_pace:
    about: Highest roll or HD first. Friends with no opponent or rival between them go in any order they like.
    internal: true
    inputs: {fighters: {list_of: combatant}}
    outputs: &order {order: {list_of: combatant, default: []}}
    explain: []
    steps:
      - let: {line: sorted(one in fighters by -one.pace)}
      - while: line
        do:
          - let: {group: first_group(line), line: "line[len(group):]"}
          - if: not group[0].is_opponent
            then: [{call: choose_order, with: {friends: group}, as: chosen}, {let: {group: chosen.order}}]
          - let: {order: order + group}

  choose_order:
    about: Friends choose their order. By default those with a place keep it, and the rest go by the higher roll.
    internal: true
    inputs: {friends: {list_of: combatant}}
    outputs: *order
    explain: []
    steps:
      - while: friends
        do:
          - let: {suggested: min(one in friends by len(everyone) + 1 if one.place == null else one.place)}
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
            about: Strike or shoot at one foe.
            steps:
              - let:
                  targets: foes(actor)
                  least: min([foe.vitality for foe in targets])
                  weakest: "[foe for foe in targets if foe.vitality == least]"
              - {id: target, choose: target, from: targets, default: weakest, ask: attack whom}
              - {id: attack, call: attack, with: {attacker: actor}, pass: [target]}
          flee: {about: Leave the fight. It takes no roll., steps: [{call: flee, with: {who: actor}}]}
          surrender: {about: Give up the fight., steps: [{call: surrender, with: {who: actor}}]}
          wait: {about: Do nothing this turn., steps: [{say: "{actor} waits."}]}

  take_stock:
    about: The end of a round. Opponents roll to flee if the program played any turn; otherwise the Overlord decides.
    internal: true
    explain: []
    steps:
      - let: {played: "[one for one in everyone if one.unattended]", unattended: len(played) > 0}
      - id: flight
        if: unattended
        then:
          - {each: side, in: sides, do: [{call: test_nerve, pass: [side]}]}
          - {each: fighter, in: played, do: [{set: {fighter.unattended: false}}]}
        else: [{say: "The Overlord takes stock. Does anyone flee or surrender?"}]

  test_nerve:
    about: A side that has lost half its opponents rolls 1d20, and each of the rest flees if it is over 10 + HD.
    inputs: {side: {type: text, about: The name of a side in the fight.}}
    explain: [die, nerve, breaks]
    steps:
      - {require: side in sides, otherwise: "No side is called {side}. The sides are: {sides}."}
      - let:
          band: "[one for one in everyone if one.side == side and one.is_opponent]"
          remaining: standing(band)
          losses: len(band) - len(remaining)
          wavering: "[one for one in remaining if not one.fearless]"
          has_foes: len(wavering) > 0 and len(foes(wavering[0])) > 0
          shaken: has_foes and losses > 0 and losses >= len(band) * breaking_point
      - id: waver
        if: shaken
        then:
          - say: "With {losses} of {len(band)} lost, {side} may break"
          - {roll: {die: 1d20}, for: null, ask: "nerve of {side}"}
          - each: opponent
            in: wavering
            do:
              - {id: nerve, let: {nerve: base_nerve + opponent.hd, breaks: die > nerve}}
              - if: breaks
                then: [{call: flee, with: {who: opponent}}]
                else: [{say: "{opponent} fights on."}]

  flee:
    about: Leave the fight. It takes no roll, for even a hopeless fight has a way out; the Overlord names the price.
    inputs: &leaving
      who: combatant
      whole_side: {type: bool, default: false, about: Everyone still fighting on that side does the same.}
    steps:
      - say: "{who} flees{' with the whole side' if whole_side else ''}."
      - {require: not is_out(who), otherwise: "{who} is already out of the fight."}
      - {each: fighter, in: "[who] + allies(who) if whole_side else [who]", do: [{apply: fled, to: fighter}]}

  surrender:
    about: Give up, and take no more part in the fight.
    inputs: *leaving
    steps:
      - say: "{who} surrenders{' with the whole side' if whole_side else ''}."
      - {require: not is_out(who), otherwise: "{who} is already out of the fight."}
      - {each: fighter, in: "[who] + allies(who) if whole_side else [who]", do: [{apply: surrendered, to: fighter}]}
