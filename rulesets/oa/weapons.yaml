# yaml-language-server: $schema=../../schemas/part.schema.json
tables:
  sizes:
    about: Weapon sizes, ranked for disarming.
    columns: {rank: int}
    rows:
      small:  [1]
      medium: [2]
      large:  [3]

  weapons:
    about: Each weapon's damage against a foe of human size, with its own size, its length and the hands that it takes.
    basis: inferred
    columns:
      damage: dice
      kind: {one_of: [melee, missile, unarmed, natural]}
      size: {row_of: sizes}
      feet: {type: int, about: Length.}
      hands: {type: int, about: 0 for what can't be dropped.}
      shots: {type: int, default: 0, about: A missile weapon's rate of fire in a round.}
      magic: {type: int, default: 0, about: Added to hit and to damage.}
      quality: {type: int, default: 0, about: Added to damage for fine workmanship.}
    rows:
      tanto: {damage: 1d4, kind: melee, size: small, feet: 1, hands: 1, about: A knife.}
      kama: {damage: 1d6, kind: melee, size: small, feet: 2, hands: 1, about: A sickle.}
      wakizashi: {damage: 1d8, kind: melee, size: small, feet: 2, hands: 1, about: A short sword.}
      jo: {damage: 1d6, kind: melee, size: medium, feet: 4, hands: 1, about: A short staff.}
      katana: {damage: 1d10, kind: melee, size: medium, feet: 3, hands: 1, about: A long sword.}
      bo: {damage: 1d6, kind: melee, size: large, feet: 6, hands: 2, about: A long staff.}
      naginata: {damage: 1d8, kind: melee, size: large, feet: 7, hands: 2, about: A blade on a pole.}
      tetsubo: {damage: 1d8, kind: melee, size: large, feet: 5, hands: 2, about: An iron-shod club.}
      yari: {damage: 1d6, kind: melee, size: large, feet: 8, hands: 2, about: A spear.}
      long_spear: {damage: 1d8, kind: melee, size: large, feet: 12, hands: 2, about: A pike.}
      shuriken: {damage: 1d4, kind: missile, size: small, feet: 0, hands: 1, shots: 2, about: Throwing stars.}
      daikyu: {damage: 1d8, kind: missile, size: large, feet: 7, hands: 2, shots: 2, about: A great bow.}
      crossbow: {damage: 1d4, kind: missile, size: medium, feet: 3, hands: 2, shots: 1, about: A bow on a stock.}
      bare_hands: {damage: 1d6, kind: unarmed, size: small, feet: 0, hands: 0, about: Martial arts.}
      claws: {damage: 1d6, kind: natural, size: small, feet: 0, hands: 0, about: Tooth and nail.}
      # Our own numbers, scaled to the rows above.
      ninja_to: {damage: 1d8, kind: melee, size: medium, feet: 3, hands: 1, basis: invented, about: A straight sword.}
      nodachi: {damage: 1d10, kind: melee, size: large, feet: 5, hands: 2, basis: invented, about: A great sword.}
      nunchaku: {damage: 1d6, kind: melee, size: small, feet: 2, hands: 1, basis: invented, about: A flail.}
      sai: {damage: 1d4, kind: melee, size: small, feet: 2, hands: 1, basis: invented, about: A pronged spike.}
      jitte: {damage: 1d4, kind: melee, size: small, feet: 2, hands: 1, basis: invented, about: A hooked baton.}
      tonfa: {damage: 1d6, kind: melee, size: small, feet: 2, hands: 1, basis: invented, about: A gripped baton.}
      kusari_gama:
        {damage: 1d6, kind: melee, size: medium, feet: 8, hands: 2, basis: invented, about: Sickle and chain.}
      dagger: {damage: 1d4, kind: melee, size: small, feet: 1, hands: 1, basis: invented, about: A knife.}
      club: {damage: 1d6, kind: melee, size: medium, feet: 3, hands: 1, basis: invented, about: A heavy stick.}
      mace: {damage: 1d6+1, kind: melee, size: medium, feet: 3, hands: 1, basis: invented, about: An iron club.}
      hand_axe: {damage: 1d6, kind: melee, size: small, feet: 2, hands: 1, basis: invented, about: A light axe.}
      battle_axe: {damage: 1d8, kind: melee, size: medium, feet: 4, hands: 1, basis: invented, about: A heavy axe.}
      long_sword: {damage: 1d8, kind: melee, size: medium, feet: 3, hands: 1, basis: invented, about: A western sword.}
      spear: {damage: 1d6, kind: melee, size: large, feet: 7, hands: 1, basis: invented, about: A light spear.}
      trident: {damage: 1d6+1, kind: melee, size: large, feet: 6, hands: 2, basis: invented, about: A forked spear.}
      halberd: {damage: 1d10, kind: melee, size: large, feet: 6, hands: 2, basis: invented, about: An axe on a pole.}
      lance: {damage: 1d6, kind: melee, size: large, feet: 10, hands: 1, basis: invented, about: A rider's spear.}
      hankyu:
        {damage: 1d6, kind: missile, size: medium, feet: 4, hands: 2, shots: 2, basis: invented, about: A short bow.}
      sling:
        {damage: 1d4, kind: missile, size: small, feet: 2, hands: 1, shots: 1, basis: invented, about: Hurls stones.}
      dart:
        {damage: 1d3, kind: missile, size: small, feet: 1, hands: 1, shots: 3, basis: invented, about: A thrown spike.}
      javelin:
        {damage: 1d6, kind: missile, size: medium, feet: 5, hands: 1, shots: 1, basis: invented, about: A thrown spear.}

functions:
  spare_weapons: {inputs: {who: combatant}, is: "[one for one in who.weapons if one.name != who.weapon.name]"}

actions:
  draw_weapon:
    about: Spend the turn taking another of one's weapons in hand.
    basis: invented
    inputs:
      who: combatant
      weapon:
        about: By default, the first that is not in hand.
        from: spare_weapons(who) + [who.weapon]
    explain: []
    steps:
      - require: still_fighting(who)
        otherwise: "{who} is out of the fight"
      - require: spare_weapons(who)
        otherwise: "{who} carries no other weapon: list them in the sheet's weapons"
      - require: weapon.name != who.weapon.name
        otherwise: "{who}'s {weapon} is {'on the ground: use recover_weapon' if who.conditions.disarmed else 'in hand'}"
      - say: "{who} draws the {weapon} in place of the {who.weapon}"
      - id: stow
        about: The old weapon goes into the list as it now is, even if the list lacked it.
        set:
          who.weapons: >-
            [who.weapon if one.name == who.weapon.name else one for one in who.weapons]
            + ([who.weapon] if spare_weapons(who) == who.weapons else [])
        quiet: true
      - {id: take, set: {who.weapon: weapon, who.grip_loosened: false}}
      - {when: who.conditions.disarmed, call: rearm, pass: [who]}
