format: 1
name: fights
sheet:
  hp: {type: int, default: 10}
  speed: int
  power: {type: int, default: 4}
  timid: {type: bool, default: false}
  seen: {list_of: text, default: []}
  turns: {type: int, default: 0}
events: [startled]
conditions:
  watched:
    quiet: true
    while: true
    triggers:
      fight_start: [{set: {self.seen: "self.seen + ['fight']"}}]
      round_start: [{set: {self.seen: "self.seen + ['round']"}}]
      turn_start: [{set: {self.seen: "self.seen + ['turn']", self.turns: self.turns + 1}}]
      turn_end: [{set: {self.seen: "self.seen + ['done']"}}]
      round_end: [{set: {self.seen: "self.seen + ['rest']"}}]
      startled: [{apply: marked, to: self}]
      fight_end: [{set: {self.seen: "self.seen + ['over']"}}]
  hurt: {while: self.hp < 7, modifiers: {power: -3}}
  marked: {modifiers: {power: -1}}
  burning:
    stacking: extend
    triggers:
      round_end: [{set: {self.hp: self.hp - 1}}]
actions:
  begin:
    inputs: {ambusher: {type: combatant, optional: true}}
    steps: [{when: ambusher != null, turn: ambusher, action: strike, with: {power: 1}}]
  initiative:
    steps: [{each: one, in: everyone, do: [{turn: one, at: one.speed}]}]
  strike:
    inputs: {actor: combatant, power: {type: int, default_from: actor.power}}
    steps:
      - set: {actor.turns: actor.turns + 100}
      - require: not actor.timid
      - {choose: target, from: foes(actor)}
      - set: {target.hp: target.hp - power, actor.turns: actor.turns - 100}
  until_my_turn_ends:
    inputs: {giver: combatant, bearer: combatant}
    steps: [{apply: marked, to: bearer, until: turn_end, times: 2, of: giver}]
  until_your_turn_starts:
    inputs: {giver: combatant, bearer: combatant}
    steps: [{apply: marked, to: bearer, until: turn_start}]
  brace:
    by: who
    inputs: {who: combatant}
    steps: [{apply: marked, to: who}]
  threaten:
    inputs: {giver: combatant, bearer: combatant}
    steps: [{call: brace, with: {who: bearer}}, {apply: burning, to: bearer}]
  startle:
    inputs: {giver: combatant, bearer: combatant}
    steps: [{emit: startled, to: bearer}]
  burn:
    inputs: {who: combatant, rounds: int}
    steps: [{apply: burning, to: who, rounds: rounds}]
  slay:
    inputs: {who: combatant}
    steps: [{set: {who.hp: 0}}]
  haste:
    inputs: {who: combatant, at: number}
    steps: [{turn: who, at: at}]
fight: {start: begin, order: initiative, turn: strike, ties: together, out: self.hp <= 0}
roster:
  quick: {speed: 1}
  twin: {speed: 1}
  slow: {speed: 5}
  last: {speed: 9}
examples:
  - name: the events of a round, in order
    sides: {one: [slow], two: [quick]}
    play:
      - {start: true, expect: {this_round: 1, quick.seen: [fight, round, turn], slow.seen: [fight, round]}}
      - {auto: round, expect: {this_round: 2, slow.seen: [fight, round, turn, done, rest, round], quick.hp: 9}}
      - {auto: end, expect: {slow.hp: -2, "quick.seen[-1]": over, "slow.seen[-1]": over, this_round: 3}}
  - name: turns queued at the start are round 0
    sides: {one: [quick], two: [slow]}
    play:
      - {start: true, inputs: {ambusher: slow}, expect: {this_round: 0, slow.turns: 1}}
      - {auto: turn, expect: {this_round: 1, quick.hp: 9, quick.turns: 1}}
  - name: those tied keep their while conditions until they have acted
    sides: {one: [quick], two: [twin]}
    play:
      - {start: true}
      - {auto: turn, expect: {twin.hp: 6, twin.conditions: [], twin.power: 4}}
      - {auto: turn, expect: {quick.hp: 6, twin.conditions: [hurt]}}
  - name: those tied can fell each other
    sides: {one: [{like: quick, hp: 1, power: 9}], two: [{like: twin, hp: 1, power: 9}]}
    play:
      - {start: true}
      - {auto: round, expect: {quick.hp: -5, twin.hp: -5, this_round: 1, "quick.seen[-1]": over}}
  - name: until the end of my next turn
    sides: {one: [quick], two: [slow]}
    play:
      - {start: true}
      - {do: until_my_turn_ends, inputs: {giver: quick, bearer: slow}}
      - {next: true, expect: {slow.conditions: [marked]}}
      - {next: true, expect: {this_round: 2, slow.conditions: [marked]}}
      - {next: true, expect: {slow.conditions: []}}
  - name: until the start of your next turn, across a tie
    sides: {one: [quick], two: [twin, slow]}
    play:
      - {start: true}
      - {do: until_your_turn_starts, inputs: {giver: quick, bearer: twin}, expect: {twin.conditions: []}}
      - {next: true, expect: {twin.turns: 1, twin.conditions: []}}
      - {next: true, expect: {twin.conditions: [marked]}}
      - {next: true, expect: {this_round: 2, twin.conditions: [marked]}}
      - {next: true, expect: {twin.turns: 2, twin.conditions: []}}
  - name: in a tie, what one gives oneself out of turn lands at once
    sides: {one: [quick], two: [twin]}
    play:
      - {start: true}
      - {do: burn, inputs: {who: twin, rounds: 1}, expect: {twin.conditions: [burning]}}
  - name: in a tie, one's own deed lands at once though another's action calls it
    sides: {one: [quick], two: [twin]}
    play:
      - {start: true}
      - {do: threaten, inputs: {giver: quick, bearer: twin}, expect: {twin.conditions: [marked]}}
  - name: in a tie, what one's own trigger gives lands at once
    sides: {one: [quick], two: [twin]}
    play:
      - {start: true}
      - {do: startle, inputs: {giver: quick, bearer: twin}, expect: {twin.conditions: [marked]}}
  - name: in a tie, what another inflicts out of turn waits, even on the one whose turn it is
    sides: {one: [quick], two: [twin]}
    play:
      - {start: true}
      - {do: until_your_turn_starts, inputs: {giver: twin, bearer: quick}, expect: {quick.conditions: []}}
      - {next: true, expect: {quick.conditions: [marked]}}
  - name: a condition that outlives its giver ends when the lost turn would have
    sides: {one: [quick, last], two: [slow]}
    play:
      - {start: true}
      - {do: until_my_turn_ends, inputs: {giver: quick, bearer: last}}
      - {next: true}
      - {do: slay, inputs: {who: quick}}
      - {next: true, expect: {last.conditions: [marked]}}
      - {next: true, expect: {this_round: 2, last.conditions: [], quick.turns: 1, "quick.seen[-2]": rest}}
  - name: rounds last through the last one's triggers, and extend adds them
    sides: {one: [quick], two: [slow]}
    play:
      - {start: true}
      - {do: burn, inputs: {who: slow, rounds: 0}}
      - {do: burn, inputs: {who: slow, rounds: 1}}
      - {next: true}
      - {next: true, expect: {this_round: 2, slow.hp: 9, slow.conditions: [burning]}}
      - {next: true}
      - {next: true, expect: {this_round: 3, slow.hp: 8, slow.conditions: []}}
  - name: a turn queued mid-round joins it, no earlier than next
    sides: {one: [quick, last], two: [slow]}
    play:
      - {start: true}
      - {do: haste, inputs: {who: last, at: 0}}
      - {next: true, expect: {last.turns: 1, slow.turns: 0}}
      - {next: true, expect: {slow.turns: 1}}
      - {next: true, expect: {last.turns: 2, this_round: 1}}
  - name: a refused turn is lost and changes nothing
    sides: {one: [{like: quick, timid: true}], two: [slow]}
    play:
      - {start: true}
      - {auto: turn, expect: {quick.turns: 1, slow.hp: 10, slow.turns: 1}}
  - name: a round's end can end the fight
    sides: {one: [quick], two: [{like: slow, hp: 1}]}
    play:
      - {start: true}
      - {do: burn, inputs: {who: slow, rounds: 0}}
      - {next: true}
      - {next: true, expect: {this_round: 1, "quick.seen[-1]": over}}
  - name: copies are numbered from 1
    sides: {one: [quick], two: [{like: slow, count: 2}, {like: slow, name: boss, hp: 14}]}
    play:
      - {start: true, expect: {everyone: [quick, slow_1, slow_2, boss], boss.hp: 14, sides: [one, two]}}
