# yaml-language-server: $schema=../../schemas/part.schema.json
# What can happen to a weapon.
actions:
  damage_weapon:
    about: A natural 1 damages the weapon, unless it is magic and its wielder saves.
    internal: true
    inputs: {who: combatant, weapon: {row_of: weapons}}
    outputs: {spared: {type: bool, default: false}}
    steps:
      - if: weapon.plus > 0
        then:
          - say: "The natural 1 may damage the {weapon}."
          - {call: save, with: {bonus: weapon.plus}, pass: [who], as: magic}
          - let: {spared: magic.saved}
      - if: not spared
        then: [{say: "The natural 1 damages {who}'s {weapon}."}, {apply: damaged_weapon, to: who, pass: [weapon]}]

  mark_weapon:
    about: Tells one weapon from its twins. It keeps any damage that they shared.
    internal: true
    inputs: {who: combatant, weapon: {row_of: weapons}, off_hand: bool}
    outputs: [marked]
    explain: []
    steps:
      - let:
          places: places_of(weapon, who.weapons)
          place: places[1] if off_hand and weapon == who.main_weapon and len(places) > 1 else places[0]
      - set: {"who.weapons[place].mark": unused_mark(who)}
      - let:
          marked: who.weapons[place]
          old_places: places_of(weapon, who.weapon_order)
      - {when: old_places, set: {"who.weapon_order[old_places[0 if place == 0 else -1]]": marked}}
      - {when: weapon in who.snatched, change: {who.snatched: "[marked]"}}
      - each: flaw
        in: range(times_damaged(who, weapon))
        do: [{apply: damaged_weapon, to: who, with: {weapon: marked}}]

  lose_weapon:
    about: Takes a weapon from someone. The next one carried comes to hand.
    internal: true
    inputs: {who: combatant, weapon: {row_of: weapons}, off_hand: {type: bool, default: false}}
    steps:
      - {when: not who.weapon_order, set: {who.weapon_order: who.weapons}}
      - if: off_hand and weapon in who.second_weapon
        then:
          - set: {who.weapons: "[who.main_weapon] + (who.weapons - [who.main_weapon, weapon])"}
        else:
          - {when: "weapon in [it.weapon for it in who.conditions.jammed]", remove: jammed, from: who}
          - {when: "weapon in [it.weapon for it in who.conditions.disarmed]", remove: disarmed, from: who}
          - change: {who.weapons: "-[weapon]"}
      - {when: not who.weapons, set: {who.weapons: "[weapons['unarmed']]"}}

  gain_weapon:
    about: Adds a weapon to those that someone carries. One that was lost goes back in its place, and any other last.
    internal: true
    inputs: {who: combatant, weapon: {row_of: weapons}, off_hand: {type: bool, default: false}}
    explain: []
    steps:
      - let:
          carried: "[it for it in who.weapons if it.name != 'unarmed'] + [weapon]"
          missing: who.weapon_order - carried
      - set: {who.weapons: (who.weapon_order - missing) + (carried - who.weapon_order)}
      - {when: not missing, set: {who.weapon_order: []}}
      - {when: off_hand and who.off_hand == null, set: {who.off_hand: weapon}}
