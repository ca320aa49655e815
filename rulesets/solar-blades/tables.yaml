# yaml-language-server: $schema=../../schemas/part.schema.json
constants:
  character_fumble:  {value: 20, about: The natural roll on which a character fumbles.}
  opponent_fumble:   {value: 1, about: The natural roll on which an opponent fumbles.}
  opponent_critical: {value: 20, about: The natural roll on which an opponent scores a critical.}
  effect_rounds:     {value: 1d6, about: How long the Positive or Negative Die from a critical or a fumble lasts.}

  one_of_each:
    value: cancel
    basis: invented
    about: What a Positive and a Negative Die do together. Write positive or negative to let that one win.
  opening_rolls:
    value: 1
    basis: invented
    about: For how many rolls a foe keeps the Positive Die that a fumble hands over.
  ordinary_attribute:
    value: 10
    basis: invented
    about: Any attribute that a sheet leaves out, such as the Agility that one opponent must beat to hit another.
  ordinary_vitality:  {value: 10, basis: invented, about: The Vitality of a character whose sheet gives none.}
  vitality_per_hd:    {value: 4, basis: invented, about: An opponent's Vitality for each of its Hit Dice.}
  vitality_on_waking: {value: 1, basis: invented, about: What the unconscious have when their hour is up.}
  vitality_per_day:   {value: 1, basis: invented, about: A day of rest gives back this + level.}
  breaking_point:     {value: 0.5, basis: invented, about: Opponents waver once they lose this share of their number.}
  base_nerve:         {value: 10, basis: invented, about: A wavering opponent flees on 1d20 over this + HD.}

tables:
  attack_modifiers:
    about: For house rules. A bonus raises the attribute that a character rolls under, or adds to an opponent's roll.
    take: sum
    inputs: {attacker: combatant, target: combatant}

  damage_modifiers:
    about: For house rules. A bonus adds to the damage roll of a hit.
    take: sum
    inputs: {attacker: combatant, target: combatant}

  weapons:
    about: A melee weapon tests Physique, a ranged one Agility, and an unarmed blow either.
    columns:
      kind: {one_of: [melee, ranged, unarmed]}
      damage: dice
    rows:
      unarmed:        {kind: unarmed, damage: 1d3}
      pistol:         {kind: ranged,  damage: 1d6}
      rifle:          {kind: ranged,  damage: 1d6+1}
      two_handed_axe: {kind: melee,   damage: 1d6+1}
      knife:          {kind: melee,   damage: 1d4,   basis: invented}
      club:           {kind: melee,   damage: 1d4,   basis: invented}
      sword:          {kind: melee,   damage: 1d6,   basis: invented}
      spear:          {kind: melee,   damage: 1d6,   basis: invented}
      solar_blade:    {kind: melee,   damage: 1d6+2, basis: invented}
      holdout_pistol: {kind: ranged,  damage: 1d4,   basis: invented}
      heavy_blaster:  {kind: ranged,  damage: 1d6+2, basis: invented}
      dagger:         {kind: melee,   damage: 1d4,   basis: invented}
      staff:          {kind: melee,   damage: 1d4,   basis: invented}
      whip:           {kind: melee,   damage: 1d4,   basis: invented}
      axe:            {kind: melee,   damage: 1d6,   basis: invented}
      mace:           {kind: melee,   damage: 1d6,   basis: invented}
      shock_baton:    {kind: melee,   damage: 1d6,   basis: invented}
      great_sword:    {kind: melee,   damage: 1d6+1, basis: invented}
      polearm:        {kind: melee,   damage: 1d6+1, basis: invented}
      sling:          {kind: ranged,  damage: 1d4,   basis: invented}
      throwing_knife: {kind: ranged,  damage: 1d4,   basis: invented}
      bow:            {kind: ranged,  damage: 1d6,   basis: invented}
      crossbow:       {kind: ranged,  damage: 1d6,   basis: invented}
      laser_pistol:   {kind: ranged,  damage: 1d6,   basis: invented}
      laser_rifle:    {kind: ranged,  damage: 1d6+1, basis: invented}
      shotgun:        {kind: ranged,  damage: 1d6+1, basis: invented}
      machine_gun:    {kind: ranged,  damage: 1d6+2, basis: invented}

  damage_by_hd:
    about: The damage of an opponent who has no weapon, by its Hit Dice.
    basis: invented
    type: dice
    rows:
      1:   1d4
      2-3: 1d6
      4-5: 1d6+1
      6-8: 1d6+2
      9+:  2d6

  criticals:
    about: What an attacker may choose on a critical, on top of the usual damage roll.
    inputs:
      attacker: {type: combatant, optional: true}
      target: combatant
      damage_dice: {type: dice, default: 0}
      damage: {type: int, default: 0}
    outputs: [damage]
    columns: {text: text}
    rows:
      full_damage:
        about: Add the most that the weapon can deal to the damage roll.
        text: The weapon deals its full damage on top of the roll.
        steps: [{let: {damage: damage + highest(damage_dice)}}]
      positive_die:
        about: Attack this target with a Positive Die for some rounds.
        text: The attacker gains a Positive Die against this foe.
        steps:
          - {roll: {rounds: effect_rounds}, ask: "rounds of the Positive Die against {target}"}
          - {apply: upper_hand, to: attacker, with: {against: target}, rounds: rounds}
      negative_die:
        about: Give the target a Negative Die for some rounds.
        text: The target suffers a Negative Die.
        steps:
          - {roll: {rounds: effect_rounds}, ask: "rounds of the Negative Die for {target}"}
          - {apply: hindered, to: target, rounds: rounds}

  fumbles:
    about: What an attacker must choose from on a fumble. The attack misses as well.
    inputs: {attacker: combatant, target: combatant, damage_dice: dice, lethal: bool}
    columns: {text: text}
    rows:
      negative_die:
        about: Take a Negative Die for some rounds.
        text: The attacker suffers a Negative Die.
        steps:
          - {roll: {rounds: effect_rounds}, ask: rounds of your Negative Die}
          - {apply: hindered, to: attacker, rounds: rounds}
      positive_die:
        about: Give a foe a Positive Die.
        text: A foe gains a Positive Die.
        steps:
          - choose: foe
            from: foes(attacker) if foes(attacker) else [target]
            default: target if target in foes(attacker) else null
            ask: which foe gets the Positive Die
          - {apply: opening, to: foe, until: d20_rolled, times: opening_rolls}
      stray_blow:
        about: Deal the weapon's damage to yourself or an ally.
        text: The blow goes astray.
        steps:
          - {choose: victim, from: "[attacker] + allies(attacker)", default: attacker, ask: who takes the blow}
          - {roll: {damage: damage_dice}, ask: "damage to {victim}"}
          - {call: hurt, with: {who: victim}, pass: [damage, lethal]}
