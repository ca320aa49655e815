# yaml-language-server: $schema=../../schemas/part.schema.json
# Rule 6: hit points buy pips on a roll that has been seen. A sheet's spends_on lists the rolls that are asked about.
actions:
  improve_attack:
    about: Pips for the d20, and then to buy off its penalties.
    internal: true
    inputs: {attacker: combatant, die: int, weapon: {row_of: weapons}, situation: int, distance: int, spend: int}
    outputs: &pips {pips: {type: int, default: 0}}
    explain: []
    steps:
      - if: spend > 0 or (attacker.spends_on and 'attack' in attacker.spends_on)
        then:
          - let:
              to_buy_off: times_damaged(attacker, weapon) + penalty(attacker.to_hit) + penalty(situation)
                + penalty(range_modifier(weapon, distance))
          - call: buy_pips
            with: {who: attacker, room: 20 - die, wanted: spend, what: ('the attack roll')}
            pass: [to_buy_off]
            as: deal
          - let: {pips: deal.pips}

  improve_damage:
    about: Pips for the base dice. What buys off a penalty is kept apart, so that it is not halved or doubled.
    internal: true
    inputs: {attacker: combatant, dice: dice, base: int, unrolled: bool}
    outputs: {<<: *pips, off: {type: int, default: 0}}
    explain: []
    steps:
      - if: not unrolled and 'damage' in attacker.spends_on
        then:
          - call: buy_pips
            with: {who: attacker, room: highest(dice) - base, to_buy_off: penalty(attacker.to_damage), what: ('damage')}
            as: deal
          - let: {pips: deal.pips - deal.bought_off, off: deal.bought_off}

  improve_save:
    about: Pips for a save, and then to buy off its penalties.
    internal: true
    inputs: {who: combatant, die: int, bonus: int}
    outputs: *pips
    explain: []
    steps:
      - if: ('save' in who.spends_on)
        then:
          - let: {to_buy_off: penalty(who.to_save) + penalty(bonus)}
          - {call: buy_pips, with: {room: 20 - die, what: ('the save')}, pass: [who, to_buy_off], as: deal}
          - let: {pips: deal.pips}

  improve_initiative:
    about: Pips off the initiative die. One who will lose the round is not offered any.
    internal: true
    inputs: {who: combatant, die: int}
    outputs: *pips
    explain: []
    steps:
      - if: who.spends_on and 'initiative' in who.spends_on and can_act(who) and not who.conditions.stunned
        then:
          - call: buy_pips
            with: {who: who, room: die - 1, to_buy_off: who.to_initiative, what: ('initiative')}
            as: deal
          - let: {pips: deal.pips}

  buy_pips:
    about: Spends hit points on a roll that has been seen. The last hit point can't be spent.
    internal: true
    inputs:
      who: combatant
      room: {type: int, about: How far the die can move before it runs out of faces}
      wanted: {type: int, default: 0}
      to_buy_off: {type: int, default: 0, about: The penalty that can be bought off once the die is at its best}
      what: {type: text, default: the roll, about: Which roll it is}
    outputs: {pips: {type: int, default: 0}, bought_off: {type: int, default: 0}}
    explain: []
    steps:
      - let:
          most: 0 if who.hp == null else clamp((who.hp - 1) // hp_per_pip, 0, room + max(to_buy_off, 0))
      - choose: spend
        from: range(most + 1)
        default: min(wanted, most)
        ask: pips of {what} to buy with hit points
        quiet: true
      - if: spend > 0
        then:
          - let: {pips: spend, bought_off: "clamp(pips - room, 0, pips)"}
          - say: "{who} spends {pips * hp_per_pip} hp to move the roll by {pips}."
          - {call: wound, with: {who: who, damage: pips * hp_per_pip, spent: true}}
