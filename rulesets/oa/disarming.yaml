# yaml-language-server: $schema=../../schemas/part.schema.json
constants:
  save_against_martial_arts: {value: 2, about: The victim's bonus when the attempt is made with martial arts.}
  dropped_weapon_feet: {value: 1d6, about: How far away a dropped weapon lands.}

functions:
  holds_weapon: {inputs: {who: combatant}, is: who.weapon.hands > 0 and not who.conditions.disarmed}
  big_enough_to_disarm:
    inputs: {weapon: {row_of: weapons}, target: combatant}
    is: weapon.kind == 'unarmed' or (weapon.kind == 'melee' and weapon.size.rank >= target.weapon.size.rank)

actions:
  disarm:
    about: Try to knock a foe's weapon loose. The attack deals no damage, and a foe who is hit saves or drops it.
    inputs:
      attacker: combatant
      target: combatant
      weapon: {row_of: weapons, default_from: attacker.weapon, about: A martial artist may use bare_hands.}
      ki: {type: bool, default: false, about: Spend a samurai's ki.}
      modifier: {type: int, default: 0, about: The referee's modifier to hit.}
    outputs:
      hit: bool
      dropped: {type: bool, default: false}
      feet: {type: int, default: 0}
    explain: [feet]
    steps:
      - say: "{attacker} tries to disarm {target} with {article(weapon)}{weapon}"
      - {call: engage, pass: [attacker, target, weapon]}
      - require: holds_weapon(target)
        otherwise: "{target} holds no weapon"
      - require: weapon.kind in ['melee', 'unarmed']
        otherwise: Disarming takes a melee weapon or martial arts
      - id: size
        require: big_enough_to_disarm(weapon, target)
        otherwise: "The {weapon} ({weapon.size}) is too small to knock loose the {target.weapon} ({target.weapon.size})"
      - when: attacker.declared not in ['nothing', 'disarm']
        say: "This had to be declared before initiative, so it is for the referee to allow."
      - if: ki
        then:
          - require: ki_helps(attacker, 'to_hit')
            otherwise: "{attacker} has no ki power that helps to disarm"
          - {call: use_ki, with: {who: attacker}}
      - {id: to_hit, call: roll_to_hit, pass: [attacker, target, weapon, modifier], as: swing}
      - let: {hit: swing.hit}
      - if: hit
        then:
          - when: weapon.kind == 'unarmed'
            say: "Against martial arts the save is at +{save_against_martial_arts}."
          - id: save
            call: save
            with:
              who: target
              against: ('petrification')
              modifier: save_against_martial_arts if weapon.kind == 'unarmed' else 0
            as: grip
          - let: {dropped: not grip.saved}
          - {when: not dropped, say: "{target} keeps hold of the {target.weapon}."}
      - id: two_handed
        if: dropped and target.weapon.hands > 1 and not target.grip_loosened
        then:
          - say: "{target} is down to one hand on the {target.weapon}; another success this round will free it."
          - set: {target.grip_loosened: true}
          - let: {dropped: false}
      - id: drop
        if: dropped
        then:
          - {roll: {feet: dropped_weapon_feet}, for: null, ask: how many feet the weapon flies}
          - say: "{target}'s {target.weapon} lands {feet} {'foot' if feet == 1 else 'feet'} away."
          - set: {target.grip_loosened: false}
          - {apply: disarmed, to: target}
      - {when: hit and swing.die == 20, emit: critically_hit, to: target, with: {by: attacker}}

  recover_weapon:
    about: Spend the round picking up a dropped weapon.
    inputs: {who: combatant}
    steps:
      - say: "{who} spends the round recovering the {who.weapon}"
      - require: who.conditions.disarmed
        otherwise: "{who} has dropped no weapon"
      - require: still_fighting(who)
        otherwise: "{who} is out of the fight"
      - {call: rearm, pass: [who]}

  rearm:
    about: One who was disarmed has a weapon in hand again, and makes no attack this round.
    internal: true
    inputs: {who: combatant}
    steps:
      - about: Only this one. A surrender that waits for the end of a tie still makes him drop it.
        remove: disarmed
        from: who
        only: who.conditions.disarmed[0]
      - about: Outside a fight no round would come to an end.
        when: who.in_fight or who.declared != 'nothing'
        apply: recovering_weapon
        to: who
        until: round_end
