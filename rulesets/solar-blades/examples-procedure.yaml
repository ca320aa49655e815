# yaml-language-server: $schema=../../schemas/part.schema.json
examples:
  # Surprise
  - name: "the author's ambush: Kaylia fails to notice four assassins, who get a free round"
    covers: [4, 5, 6, 7]
    sides: &ambush {party: [kaylia], assassins: [{like: assassin, count: 4}]}
    play:
      - start: true
        inputs: &notice {ambushers: assassins, test: prevent, attribute: intellect, difficulty: 2}
        rolls: [2]
        expect: {this_round: 0, kaylia.initiative: null}
      - {auto: turn, rolls: [12, 3], expect: {kaylia.vitality: 7}}
      - {auto: turn, rolls: [5]}
      - {auto: turn, rolls: [6], expect: {this_round: 0}}
      - {auto: turn, rolls: [7, 4], expect: {this_round: 1, kaylia.initiative: 4, kaylia.place: 1}}

  - name: she notices them, and the fight goes straight to initiative
    covers: [4, 5]
    sides: *ambush
    play:
      - {start: true, inputs: *notice, rolls: [3, 4], expect: {this_round: 1, kaylia.place: 1}}

  - name: a test secures surprise for the whole party
    covers: [5, 6]
    sides: &patrol {party: [kaylia, scout], patrol: [enforcer]}
    play:
      - {start: true, inputs: {ambushers: party, test: secure}, rolls: [15], expect: {this_round: 0}}
      - {next: true, expect: {this_round: 0}}
      - {next: true, rolls: [5, 6], expect: {this_round: 1}}

  - name: a failed test does not
    covers: [5]
    sides: *patrol
    play:
      - {start: true, inputs: {ambushers: party, test: secure}, rolls: [16, 5, 6], expect: {this_round: 1}}

  - name: the Overlord simply rules that there is surprise
    covers: [5, 6]
    sides: *patrol
    play:
      - {start: true, inputs: {ambushers: patrol}, rolls: [], expect: {this_round: 0}}

  # Initiative
  - name: "the author's initiative: a success with a 4 is ahead of 3 HD"
    covers: [7, 8]
    action: acts_first
    inputs: {who: kaylia, opponent: assassin}
    rolls: [4]
    expect: {before: true}

  - name: "the author's initiative: the same 4 is behind 4 HD"
    covers: [8]
    action: acts_first
    inputs: {who: kaylia, opponent: assassin, opponent.hd: 4}
    rolls: [4]
    expect: {before: false}

  - name: a high roll that fails is behind even 1 HD
    covers: [9]
    action: acts_first
    inputs: {who: kaylia, opponent: scavenger}
    rolls: [14]
    expect: {before: false}

  - name: one roll is set against each opponent, and stands in later rounds
    covers: [4, 7, 8, 10]
    sides: &mixed {party: [kaylia], foes: [scavenger, assassin, enforcer]}
    play:
      - start: true
        rolls: [4]
        expect: {enforcer.place: 1, kaylia.place: 2, assassin.place: 3, scavenger.place: 4}
      - {auto: round, rolls: [2, 15, 2, 2], expect: {this_round: 2}}
      - {auto: turn, rolls: [11, 2], expect: {kaylia.vitality: 7}}
      - {auto: turn, rolls: [5, 3], expect: {scavenger.vitality: 1}}

  - name: a failure acts after all opponents
    covers: [9]
    sides: *mixed
    play:
      - {start: true, rolls: [14], expect: {kaylia.place: 4}}

  - name: unless the Overlord rules otherwise
    covers: [9]
    sides: *mixed
    play:
      - {start: true, inputs: {kaylia.failure_counts_as: 2}, rolls: [14], expect: {kaylia.place: 3}}

  - name: characters choose their order, but not across an opponent
    covers: [11]
    sides: {party: [kaylia, scout, monk], foes: [enforcer]}
    play:
      - start: true
        rolls: [5, 12, 3]
        choices: {next_to_act: [kaylia]}
        expect: &chosen {kaylia.place: 1, scout.place: 2, enforcer.place: 3, monk.place: 4}
      - {do: settle_order, rolls: [], expect: *chosen}

  - name: those who are out lose their place when the order is settled again
    covers: [7]
    sides: *mixed
    play:
      - {start: true, rolls: [4]}
      - {do: surrender, inputs: {who: assassin}}
      - {do: settle_order, rolls: [], expect: {assassin.place: null, scavenger.place: 3}}

  # Taking stock
  - name: opponents at half their number flee on a roll over 10 + HD
    covers: [4, 12]
    sides: &gang {party: [kaylia], gang: [{like: scavenger, count: 2}]}
    play:
      - {start: true, rolls: [9]}
      - {auto: round, rolls: [8, 4, 5, 11], expect: {is_out(scavenger_1): true, is_out(scavenger_2): false}}
      - {auto: round, rolls: [15, 5, 12], expect: {"'fled' in scavenger_2.conditions": true}}

  - name: with fewer lost, nobody rolls
    covers: [12]
    sides: {party: [kaylia], gang: [{like: scavenger, count: 3}]}
    play:
      - {start: true, rolls: [9]}
      - {auto: round, rolls: [8, 4, 5, 5], expect: {this_round: 2}}

  - name: in a fight run by hand, the Overlord decides
    covers: [12]
    sides: *gang
    play:
      - {start: true, rolls: [9]}
      - {do: attack, inputs: {attacker: kaylia, target: scavenger_1}, rolls: [8, 4]}
      - {next: true}
      - {next: true, rolls: [], expect: {this_round: 2}}
      - {do: surrender, inputs: {who: scavenger_2}, expect: {is_out(scavenger_2): true}}

  - name: a hopeless fight can be escaped, and its Positive and Negative Dice end with it
    covers: [12]
    sides:
      party: [{like: kaylia, conditions: [opening]}, scout]
      horror: [void_beast]
    play:
      - {start: true, rolls: [5, 6, 12]}
      - do: attack
        inputs: {attacker: scout, target: void_beast}
        choices: {critical: [positive_die]}
        rolls: [15, 1, 6]
      - {do: attack, inputs: {attacker: void_beast, target: scout}, rolls: [1, 6]}
      - {do: attack, inputs: {attacker: void_beast, target: kaylia}, choices: {fumble: [positive_die]}, rolls: [1, 9]}
      - {do: flee, inputs: {who: kaylia, whole_side: true}, expect: {is_out(kaylia): true, is_out(scout): true}}
      - next: true
        expect:
          "'upper_hand' in scout.conditions": false
          "'hindered' in void_beast.conditions": false
          "'opening' in kaylia.conditions": false

  - name: a turn may be spent waiting, surrendering or fleeing, with no roll
    covers: [12]
    sides: {party: [kaylia, scout, monk], horror: [void_beast]}
    play:
      - {start: true, rolls: [13, 12, 11]}
      - {auto: turn, choices: {deed: [wait]}, rolls: [], expect: {is_out(kaylia): false}}
      - {auto: turn, choices: {deed: [surrender]}, rolls: [], expect: {"'surrendered' in scout.conditions": true}}
      - {auto: turn, choices: {deed: [flee]}, rolls: [], expect: {"'fled' in monk.conditions": true}}

  - name: those who left the last fight are back for the next
    sides:
      party: [{like: kaylia, conditions: [fled]}]
      foes: [{like: assassin, conditions: [surrendered]}]
    play:
      - {start: true, rolls: [4], expect: {is_out(kaylia): false, is_out(assassin): false}}

  # Like against like
  - name: between characters, the higher success goes first and attacks have no Difficulty
    covers: [7, 13]
    sides: {one: [kaylia], other: [sun_knight]}
    play:
      - {start: true, rolls: [9, 6], expect: {kaylia.place: 1, sun_knight.place: 2}}
      - {auto: turn, rolls: [1, 4], expect: {sun_knight.vitality: 26}}

  - name: a tie between rival characters goes as they are listed, even beside a faster friend
    covers: [7, 11]
    sides: {one: [kaylia], other: [scout, monk]}
    play:
      - {start: true, rolls: [5, 10, 5], expect: {scout.place: 1, kaylia.place: 2, monk.place: 3}}

  - name: between opponents, nobody tests, and the higher HD go first and add the difference
    covers: [5, 10, 14]
    sides: {one: [scavenger], other: [assassin]}
    play:
      - {start: true, inputs: {ambushers: one, test: prevent}, rolls: [], expect: {this_round: 0}}
      - {auto: turn, rolls: [10], expect: {this_round: 1, assassin.place: 1, assassin.vitality: 12}}
      - {auto: turn, rolls: [9, 3], expect: {scavenger.vitality: 1}}
