# yaml-language-server: $schema=../../schemas/part.schema.json
# These tables are our own, not the publisher's. Every effect is a plain column, so that a spreadsheet can replace
# any of them: see docs/your-own-tables.md.
tables:
  crush:
    about: "Clubs, hammers and fists of stone. They stun early and break bones, but draw little blood."
    basis: invented
    outside: clamp
    inputs: {target: combatant}
    columns: &wound_columns
      hits:     {type: int, min: 0, about: Hits lost at once.}
      stun:     {type: int, min: 0, default: 0, about: Rounds of stun.}
      bleeding: {type: int, min: 0, default: 0, about: Hits lost at the end of every round.}
      penalty:  {type: int, default: 0, about: "To everything, DB too. 10 and -10 mean the same."}
      dies_in:  {type: int, min: 0, default: 0, about: "Rounds until death, unless healed. 0 is not fatal."}
      organs:   {type: bool, default: false, about: "An organ is harmed, so the wound is severe."}
      text:     {type: text, about: Read aloud.}
    rows:
      #            hits, stun, bleeding, penalty, dies_in, organs, text
      -19 to -10: [ 1,  0,  0,    0,  0, no,  "A dull tap, like a knock at the wrong door."]
      -9 to 0:    [ 3,  0,  0,    0,  0, no,  "It skids off the shoulder and leaves a smudge."]
      1-10:       [ 5,  0,  0,    0,  0, no,  "A thump on the arm that will be purple by morning."]
      11-20:      [ 7,  0,  0,    0,  0, no,  "The hip takes it with a sound like a dropped sack."]
      21-30:      [ 9,  1,  0,    0,  0, no,  "A rap on the skull sets the teeth buzzing."]
      31-40:      [12,  1,  0,    0,  0, no,  "Square in the belly. All the air leaves at once."]
      41-50:      [14,  1,  0,   -5,  0, no,  "Two fingers are mashed flat and begin to swell."]
      51-60:      [17,  2,  0,   -5,  0, no,  "The nose goes sideways and the eyes flood."]
      61-70:      [19,  2,  0,  -10,  0, no,  "A rib cracks like a green stick."]
      71-80:      [22,  3,  0,  -15,  0, no,  "The collarbone gives, and that shoulder hangs low."]
      81-85:      [24,  3,  0,  -20,  0, no,  "The forearm gains a bend where no joint is."]
      86-90:      [26,  4,  0,  -20,  0, no,  "The jaw breaks. Teeth patter on the ground."]
      91-95:      [28,  5,  0,  -25,  0, no,  "The kneecap splits like a walnut under a heel."]
      96-100:     [31,  6,  1,  -30,  0, no,  "The thigh snaps, and a white splinter shows through."]
      101-105:    [34,  7,  1,  -35, 12, yes, "Ribs cave in on a lung. Each breath is a wet creak."]
      106-110:    [37,  8,  1,  -40,  9, yes, "The pelvis shatters, and the belly darkens from within."]
      111-115:    [41,  9,  2,  -50,  6, yes, "The spine breaks with the crack of lake ice."]
      116-119:    [45, 10,  2,  -60,  3, yes, "The breastbone is driven back against the heart."]
      120:        [50, 12,  3,  -75,  1, yes, "The skull gives way. The legs have yet to hear of it."]

  puncture:
    about: "Points, arrows and fangs. Few Hits at first, but they bleed, and they reach the organs soonest."
    basis: invented
    outside: clamp
    inputs: {target: combatant}
    columns: *wound_columns
    rows:
      #            hits, stun, bleeding, penalty, dies_in, organs, text
      -19 to -10: [ 1,  0,  0,    0,  0, no,  "The point snags, tugs and comes away clean."]
      -9 to 0:    [ 2,  0,  0,    0,  0, no,  "A pinprick raises a single red bead."]
      1-10:       [ 3,  0,  0,    0,  0, no,  "A jab in the forearm, no worse than a thorn."]
      11-20:      [ 5,  0,  0,    0,  0, no,  "The tip ploughs a furrow along a rib."]
      21-30:      [ 6,  0,  1,    0,  0, no,  "A neat hole in the upper arm starts to drip."]
      31-40:      [ 8,  0,  1,    0,  0, no,  "An inch into the calf. Every step leaves a red print."]
      41-50:      [10,  0,  2,   -5,  0, no,  "Through the palm and out between the knuckles."]
      51-60:      [12,  0,  2,   -5,  0, no,  "Deep in the thigh, and the wound wells like a spring."]
      61-70:      [14,  1,  3,  -10,  0, no,  "The point grates into the shoulder joint."]
      71-80:      [16,  1,  3,  -10,  0, no,  "In above the hip, out at the back, red at both ends."]
      81-85:      [18,  1,  4,  -15,  0, no,  "It slips between the arm's two bones and finds a vein."]
      86-90:      [20,  2,  4,  -20,  0, no,  "In at one cheek and out at the other, by way of the tongue."]
      91-95:      [22,  2,  5,  -20,  0, yes, "A hand's length into the gut. The blood comes slow and dark."]
      96-100:     [24,  3,  6,  -25, 12, yes, "A lung is holed. Pink froth gathers on the lips."]
      101-105:    [26,  3,  7,  -30,  8, yes, "The liver is run through, and the face turns to tallow."]
      106-110:    [28,  4,  8,  -35,  6, yes, "Under the arm and into the artery. It pumps like a bilge."]
      111-115:    [31,  5,  9,  -40,  4, yes, "The throat is pierced. A shout comes out as a whistle."]
      116-119:    [34,  6, 10,  -50,  2, yes, "The point nicks the heart, which beats itself empty."]
      120:        [38,  8, 12,  -70,  1, yes, "In at the eye, and it stops at the back of the skull."]

  slash:
    about: "Edges and claws. Some of everything: Hits, blood and severed sinew."
    basis: invented
    outside: clamp
    inputs: {target: combatant}
    columns: *wound_columns
    rows:
      #            hits, stun, bleeding, penalty, dies_in, organs, text
      -19 to -10: [ 1,  0,  0,    0,  0, no,  "The edge whispers past and takes a tuft of hair."]
      -9 to 0:    [ 3,  0,  0,    0,  0, no,  "A thin red line, as if ruled with a pen."]
      1-10:       {hits: 5, basis: published, text: "A nick on the forearm, more insult than injury."}
      11-20:      [ 7,  0,  0,    0,  0, no,  "The edge skates along the ribs and leaves them stinging."]
      21-30:      [ 9,  0,  0,    0,  0, no,  "A stripe across the thigh, long but shallow."]
      31-40:      [11,  0,  0,    0,  0, no,  "The top of an ear spins off into the dirt."]
      41-50:      [13,  0,  0,   -5,  0, no,  "A cut across the knuckles spoils the grip."]
      51-60:      [16,  1,  0,   -5,  0, no,  "The stroke rings off the brow and leaves a notch."]
      61-70:      {hits: 18, stun: 1, penalty: -10, basis: published,
                   text: "The edge bites into the shoulder and jars on bone."}
      71-80:      {hits: 20, stun: 1, bleeding: 1, penalty: -15, basis: published,
                   text: "The flank opens in a long, wet grin."}
      81-85:      [22,  2,  1,  -15,  0, no,  "A backhand lays the cheek bare to the teeth."]
      86-90:      [24,  2,  1,  -20,  0, no,  "The muscle of the arm parts like a frayed rope."]
      91-95:      [26,  3,  2,  -20,  0, no,  "A low sweep finds the hamstring. That foot drags."]
      96-100:     [28,  4,  2,  -25,  0, no,  "Three fingers fall, and their owner stares at them."]
      101-105:    {hits: 31, stun: 5, bleeding: 2, penalty: -30, dies_in: 12, basis: inferred,
                   about: The rounds until death are ours.,
                   text: "The chest is opened from collar to hip, and the ribs show."}
      106-110:    [34,  6,  5,  -40,  8, yes, "The belly is slit. It takes both hands to keep it shut."]
      111-115:    [38,  7,  7,  -50,  5, yes, "The leg is hewn through above the knee, artery and all."]
      116-119:    [42,  8,  9,  -60,  3, yes, "The stroke enters at the shoulder and lodges in the lung."]
      120:        [48, 10, 12,  -75,  1, yes, "The neck is cut to the spine. The wall behind turns red."]

  martial_arts:
    about: "Fists, feet and throws. The fewest Hits and hardly any blood, but a foe is soon dazed and lamed."
    basis: invented
    outside: clamp
    inputs: {target: combatant}
    columns: *wound_columns
    rows:
      #            hits, stun, bleeding, penalty, dies_in, organs, text
      -19 to -10: [ 0,  0,  0,    0,  0, no,  "A slap that would not wake a cat."]
      -9 to 0:    [ 1,  0,  0,    0,  0, no,  "Knuckles graze the chin in passing."]
      1-10:       [ 2,  0,  0,    0,  0, no,  "A quick jab splits nothing but the silence."]
      11-20:      [ 4,  0,  0,    0,  0, no,  "A heel barks the shin and earns a curse."]
      21-30:      [ 5,  0,  0,   -5,  0, no,  "A knee to the thigh leaves the leg wooden."]
      31-40:      [ 6,  1,  0,   -5,  0, no,  "A cupped palm claps the ear, and the floor tilts."]
      41-50:      [ 8,  1,  0,  -10,  0, no,  "Stiff fingers find a nerve. The arm fills with needles."]
      51-60:      [ 9,  2,  0,  -10,  0, no,  "An elbow under the ribs folds the body like a letter."]
      61-70:      [11,  2,  0,  -15,  0, no,  "The feet are swept away, and the ground comes up hard."]
      71-80:      [13,  3,  0,  -20,  0, no,  "The wrist is turned a quarter further than it goes."]
      81-85:      [15,  3,  0,  -25,  0, no,  "A spinning kick to the jaw brings out the stars."]
      86-90:      [17,  4,  0,  -30,  0, no,  "A throw over the hip pulls the shoulder from its socket."]
      91-95:      [19,  4,  0,  -35,  0, no,  "A stamp bends the knee the way a heron's bends."]
      96-100:     [21,  5,  0,  -40,  0, no,  "The elbow is locked, held for a breath, and broken."]
      101-105:    [23,  6,  0,  -45, 15, yes, "A hook beneath the ribs bursts the spleen."]
      106-110:    [25,  7,  0,  -50, 10, yes, "A dropping knee drives a rib into the lung."]
      111-115:    [28,  8,  0,  -60,  6, yes, "The edge of a hand flattens the windpipe."]
      116-119:    [31,  9,  1,  -70,  3, yes, "Thrown head first onto the ground. The ears run red."]
      120:        [35, 12,  1,  -80,  1, yes, "One hand on the chin, one on the crown, and a short twist."]

  heat:
    about: "Flame and scalding steam. The most Hits and lasting pain, in wounds that sear themselves shut."
    basis: invented
    outside: clamp
    inputs: {target: combatant}
    columns: *wound_columns
    rows:
      #            hits, stun, bleeding, penalty, dies_in, organs, text
      -19 to -10: [ 2,  0,  0,    0,  0, no,  "A hot breath, as from an oven door."]
      -9 to 0:    [ 4,  0,  0,    0,  0, no,  "The eyebrows vanish in two puffs of smoke."]
      1-10:       [ 6,  0,  0,    0,  0, no,  "One cheek reddens like a day at the harvest."]
      11-20:      [ 9,  0,  0,    0,  0, no,  "Sparks settle on the neck and bite like ants."]
      21-30:      [12,  0,  0,   -5,  0, no,  "Blisters bubble up along the wrist."]
      31-40:      [15,  0,  0,   -5,  0, no,  "The hair catches, flares and stinks."]
      41-50:      [18,  0,  0,  -10,  0, no,  "Every buckle brands its shape into the skin."]
      51-60:      [21,  1,  0,  -10,  0, no,  "Flame licks the face, and the eyes swell to slits."]
      61-70:      [24,  1,  0,  -15,  0, no,  "The palm sizzles and will no longer close."]
      71-80:      [27,  1,  0,  -20,  0, no,  "Fire climbs one leg like ivy and strips it raw."]
      81-85:      [30,  2,  0,  -25,  0, no,  "Cloth and shoulder melt into one black crust."]
      86-90:      [33,  2,  0,  -30,  0, no,  "The skin of the back lifts away in sheets."]
      91-95:      [36,  3,  0,  -35,  0, no,  "An arm is roasted to the elbow. It smells horribly of supper."]
      96-100:     [39,  3,  0,  -40,  0, no,  "The face runs like a candle left by the hearth."]
      101-105:    [43,  4,  0,  -45, 12, yes, "A gasp draws the fire down into the lungs."]
      106-110:    [47,  5,  0,  -55,  8, yes, "The chest chars so deep that it has stopped hurting."]
      111-115:    [52,  6,  0,  -65,  5, yes, "Alight from heel to crown, and throwing shadows."]
      116-119:    [57,  7,  0,  -75,  2, yes, "The blood boils, and steam curls from the mouth."]
      120:        [65,  9,  0,  -90,  1, yes, "A shape of glowing cinders stands, for now, where it stood."]

  cold:
    about: "Frost and killing wind. It numbs: the heaviest penalties, little stun, no blood and a slow death."
    basis: invented
    outside: clamp
    inputs: {target: combatant}
    columns: *wound_columns
    rows:
      #            hits, stun, bleeding, penalty, dies_in, organs, text
      -19 to -10: [ 1,  0,  0,    0,  0, no,  "A cellar draught raises gooseflesh."]
      -9 to 0:    [ 2,  0,  0,    0,  0, no,  "The breath smokes and the lashes whiten."]
      1-10:       [ 4,  0,  0,   -5,  0, no,  "The teeth start chattering and will not be told to stop."]
      11-20:      [ 6,  0,  0,   -5,  0, no,  "The fingertips go as white and dull as chalk."]
      21-30:      [ 8,  0,  0,  -10,  0, no,  "Metal freezes to the skin and keeps some of it."]
      31-40:      [10,  0,  0,  -10,  0, no,  "Both feet seem to belong to someone else."]
      41-50:      [12,  0,  0,  -15,  0, no,  "Tears freeze, and seal one eye shut."]
      51-60:      [14,  0,  0,  -20,  0, no,  "The knees stiffen like hinges left out all winter."]
      61-70:      [16,  0,  0,  -25,  0, no,  "Frost ferns spread up the arm, under the skin."]
      71-80:      [18,  1,  0,  -30,  0, no,  "The nose and ears turn blue, then the black of sloes."]
      81-85:      [20,  1,  0,  -35,  0, no,  "A hand sets hard around whatever it was holding."]
      86-90:      [22,  1,  0,  -40,  0, no,  "One leg is frozen to the hip and knocks like a post."]
      91-95:      [24,  2,  0,  -45,  0, no,  "Fingers snap off like icicles from an eave."]
      96-100:     [26,  2,  0,  -50,  0, no,  "The shivering stops. A dreadful warmth creeps in."]
      101-105:    [29,  3,  0,  -60, 20, yes, "Rime furs the lungs. Each breath crackles."]
      106-110:    [32,  3,  0,  -70, 14, yes, "The blood turns to slush, and sleep begins to sound wise."]
      111-115:    [35,  4,  0,  -80,  9, yes, "Ice closes round the heart, which slows to a drip."]
      116-119:    [39,  5,  0,  -90,  5, yes, "Frozen to the marrow. Only the eyes still move."]
      120:        [44,  6,  0, -100,  2, yes, "A statue of blue ice, with a crack creeping up it."]

  electrical:
    about: "Sparks and lightning. The longest stuns and the lightest penalties, until the heart stops."
    basis: invented
    outside: clamp
    inputs: {target: combatant}
    columns: *wound_columns
    rows:
      #            hits, stun, bleeding, penalty, dies_in, organs, text
      -19 to -10: [ 1,  0,  0,    0,  0, no,  "Every hair stands up to look around."]
      -9 to 0:    [ 2,  0,  0,    0,  0, no,  "A blue spark snaps at the tip of the nose."]
      1-10:       [ 4,  0,  0,    0,  0, no,  "The mouth fills with the taste of copper coins."]
      11-20:      [ 6,  1,  0,    0,  0, no,  "A jolt slams the jaw shut in the middle of a word."]
      21-30:      [ 8,  1,  0,    0,  0, no,  "A white flash, and then nothing but green blots."]
      31-40:      [10,  2,  0,    0,  0, no,  "Both legs dance a few steps of their own."]
      41-50:      [12,  2,  0,    0,  0, no,  "Sparks crawl from buckle to buckle like spiders."]
      51-60:      [14,  3,  0,   -5,  0, no,  "The fists clench until the knuckles creak."]
      61-70:      [16,  3,  0,   -5,  0, no,  "A red fern is printed from the neck to the navel."]
      71-80:      [19,  4,  0,  -10,  0, no,  "The thunderclap bursts an eardrum."]
      81-85:      [21,  5,  0,  -10,  0, no,  "The back arches like a drawn bow and stays there."]
      86-90:      [23,  6,  0,  -15,  0, no,  "In at the shoulder, out at the heel. The footprint smokes."]
      91-95:      [25,  7,  0,  -15,  0, no,  "A spasm wrenches the arm out of its own socket."]
      96-100:     [28,  8,  0,  -20,  0, no,  "For an instant, every bone can be counted from outside."]
      101-105:    [31,  9,  0,  -25,  8, yes, "The heart loses its place and flutters like a moth."]
      106-110:    [34, 10,  0,  -30,  5, yes, "The lungs lock, and have forgotten how to open."]
      111-115:    [38, 12,  0,  -40,  3, yes, "The nerves burn out down the spine like a fuse."]
      116-119:    [42, 14,  0,  -50,  2, yes, "The heart clenches once and does not let go."]
      120:        [48, 16,  0,  -60,  1, yes, "Light pours from the eyes and mouth, and then smoke."]

  impact:
    about: "Falls, blasts and flung boulders. The whole body suffers: heavy Hits, and bleeding inside."
    basis: invented
    outside: clamp
    inputs: {target: combatant}
    columns: *wound_columns
    rows:
      #            hits, stun, bleeding, penalty, dies_in, organs, text
      -19 to -10: [ 2,  0,  0,    0,  0, no,  "A shove, as in a market crowd."]
      -9 to 0:    [ 4,  0,  0,    0,  0, no,  "Rocked back on the heels in a puff of grit."]
      1-10:       [ 6,  0,  0,    0,  0, no,  "A buffet that bruises from shoulder to elbow."]
      11-20:      [ 8,  0,  0,    0,  0, no,  "Spun half around, with everything rattling."]
      21-30:      [11,  0,  0,    0,  0, no,  "Driven back two paces, heels cutting furrows."]
      31-40:      [14,  1,  0,    0,  0, no,  "Sat down hard enough to feel it in the teeth."]
      41-50:      [17,  1,  0,   -5,  0, no,  "Bowled over, with an ankle twisted underneath."]
      51-60:      [20,  1,  0,  -10,  0, no,  "Slapped flat like washing on a rock."]
      61-70:      [23,  2,  0,  -10,  0, no,  "The head whips back, and there are two of everything."]
      71-80:      [26,  2,  1,  -15,  0, no,  "Sent skidding along the ground, leaving skin behind."]
      81-85:      [29,  3,  1,  -20,  0, no,  "Three ribs go together, like slats in a fence."]
      86-90:      [32,  3,  1,  -25,  0, no,  "Tossed end over end. The arm lands first and breaks."]
      91-95:      [35,  4,  2,  -30,  0, no,  "Both shins splinter under the shock."]
      96-100:     [38,  4,  2,  -35,  0, yes, "Something tears loose inside. The next cough is red."]
      101-105:    [42,  5,  3,  -40, 10, yes, "The kidneys are pulped like windfall plums."]
      106-110:    [46,  6,  3,  -50,  7, yes, "Folded backward until the spine gives up."]
      111-115:    [50,  7,  4,  -60,  4, yes, "The lungs burst like stamped bladders."]
      116-119:    [55,  8,  5,  -70,  2, yes, "Hurled ten paces, to land like a sack of crockery."]
      120:        [62, 10,  6,  -85,  1, yes, "Hardly a bone is whole. The ground keeps the outline."]

  fumbles:
    about: "What a fumble does to the one who made it."
    basis: invented
    roll: 1d100
    outside: clamp
    inputs: {target: combatant}
    columns: *wound_columns
    rows:
      #            hits, stun, bleeding, penalty, dies_in, organs, text
      01-25:      [ 0,  0,  0,    0,  0, no,  "A fine attack on a patch of empty air."]
      26-45:      [ 0,  0,  0,    0,  0, no,  "A stumble, hastily passed off as a feint."]
      46-60:      [ 2,  0,  0,    0,  0, no,  "A bitten tongue, and a word best not repeated."]
      61-75:      [ 3,  1,  0,    0,  0, no,  "Everything slips at once, and takes a moment to gather up."]
      76-87:      [ 5,  1,  0,   -5,  0, no,  "The ground turns underfoot, and the ankle goes with it."]
      88-95:      [ 7,  2,  0,   -5,  0, no,  "Flat on the face, in front of everyone."]
      96-99:      [10,  2,  1,  -10,  0, no,  "The attack finds a leg at last: the attacker's own."]
      100:        [15,  3,  2,  -20,  0, no,  "A fall, a crack and a gash. The foe could not have done better."]
