# The format is described in table/demo/script.py. The characters and their traits are our own, not the rulebook's.
name: The Night Ward
cover: ward
faces: {Marta Voss: marta, Elias Holm: nico, Noor Haddad: hero, The Orderly: hand, Dr. Signe Adler: sato}

party:
  - player: Marta's player
    outline: {name: Marta Voss}
    build:
      archetype: detective
      attributes: {fortitude: 1, willpower: 2, reflexes: 0, reason: 3, intuition: 1, perception: 2, coolness: 1, violence: 0, charisma: -1, soul: -2}
  - player: Elias's player
    outline: {name: Elias Holm}
    build:
      archetype: occultist
      attributes: {fortitude: 0, willpower: 1, reflexes: 2, reason: 1, intuition: 2, perception: 0, coolness: -1, violence: -2, charisma: 1, soul: 3}
  - player: Noor's player
    outline: {name: Noor Haddad}
    build:
      archetype: veteran
      attributes: {fortitude: 2, willpower: 0, reflexes: 1, reason: 0, intuition: 1, perception: 1, coolness: 2, violence: 3, charisma: -2, soul: -1}

handouts:
  - title: A letter from Jonas
    text: |
      Marta,

      They are very good to me here. I sleep all day now, like the others. Please don't visit after nine, and if you
      do, don't sign the book.

      *J.*
    shown: true
  - title: The register
    picture: register
    text: It lies open on the night desk. The last three lines are still wet.
    description: >-
      A page of the night ward's register of beds. Bed 12, K. Lindqvist, admitted in 1954. Bed 13, A. Brandt, 1978.
      Bed 14, Jonas Voss, last winter, struck out. Then in red ink: bed 15, Marta Voss, tomorrow; bed 16, Elias Holm,
      tomorrow; bed 17, Noor Haddad, readmitted.

spares: {Hanna Berg: kult/concept/nurse}

steps:
  - type: set_pitch
    pitch: Each of you has seen one thing that can't have happened. You are about to find out that it was the same thing.
  - {sheet: Marta Voss, type: describe, details: {clothes: Cheap suit, face: Weathered, eyes: Skeptical, body: Wiry}}
  - {sheet: Elias Holm, type: describe, details: {clothes: Black, face: Pallid, eyes: Restless, body: Lanky}}
  - {sheet: Noor Haddad, type: describe, details: {clothes: Discreet, face: Scarred, eyes: Tired, body: Compact}}
  - sheet: Marta Voss
    type: write_trait
    kind: advantage
    name: Cold Files
    text: When a new case smells like an old one, think back through the boxes in your garage.
    attribute: reason
    strong_tokens: 3
    weak_tokens: 2
    miss_tokens: 1
    spends: [Recall a name that came up before, Know who buried the report, Remember an address]
  - {sheet: Marta Voss, type: write_trait, kind: advantage, name: Long Silences, text: People fill them., bonus: 1, bonus_move: kult/player/read-a-person, bonus_when: You wait them out}
  - {sheet: Marta Voss, type: write_trait, kind: advantage, name: Old Badge, text: "It expired years ago, and nobody checks.", attribute: charisma}
  - {sheet: Marta Voss, type: write_trait, kind: disadvantage, name: The Phone Rings at Three, text: Roll when you sleep alone., rolls: true, weak_tokens: 1, miss_tokens: 3}
  - {sheet: Marta Voss, type: write_trait, kind: disadvantage, name: Under Review, text: Roll when you bend a rule in public., rolls: true, weak_tokens: 1, miss_tokens: 3}
  - {sheet: Elias Holm, type: write_trait, kind: advantage, name: Marginalia, text: Search your dead teacher's books for a sign that you have seen., attribute: soul, strong_tokens: 2, weak_tokens: 1, spends: [Learn what it wants, Learn what it can't cross]}
  - {sheet: Elias Holm, type: write_trait, kind: advantage, name: Chalk and Salt, text: "Mark a threshold, and mean it.", attribute: soul}
  - {sheet: Elias Holm, type: write_trait, kind: advantage, name: Harmless Crank, text: Nobody in authority takes you for a threat.}
  - {sheet: Elias Holm, type: write_trait, kind: disadvantage, name: Late Reflection, text: Roll when you pass a mirror after dark., rolls: true, weak_tokens: 1, miss_tokens: 3}
  - {sheet: Elias Holm, type: write_trait, kind: disadvantage, name: Unpaid Teacher, text: Roll when you use what she taught you., rolls: true, weak_tokens: 1, miss_tokens: 3}
  - {sheet: Noor Haddad, type: write_trait, kind: advantage, name: Counts the Exits, text: You always know the way out., bonus: 1, bonus_move: kult/player/avoid-harm, bonus_when: You have seen the room}
  - {sheet: Noor Haddad, type: write_trait, kind: advantage, name: Tape and Thread, text: Close a wound with what is in your pockets., attribute: coolness}
  - {sheet: Noor Haddad, type: write_trait, kind: advantage, name: Had Worse, text: Pain is old news., bonus: 1, bonus_move: kult/player/endure-injury}
  - {sheet: Noor Haddad, type: write_trait, kind: disadvantage, name: Rotor Noise, text: Roll when something loud takes you by surprise., rolls: true, weak_tokens: 1, miss_tokens: 3}
  - {sheet: Noor Haddad, type: write_trait, kind: disadvantage, name: The Other Survivor, text: Roll when you stay anywhere for long., rolls: true, weak_tokens: 1, miss_tokens: 3}
  - {sheet: Marta Voss, type: dark_secret, name: Guilty of Crime, text: I signed the form that put my brother on the night ward.}
  - {sheet: Elias Holm, type: dark_secret, name: Pact with Dark Forces, text: I asked for one more year. That was eleven months ago.}
  - {sheet: Noor Haddad, type: dark_secret, name: Returned from the Other Side, text: I was dead for nine minutes. I remember a corridor.}
  - {sheet: Marta Voss, type: relation, name: "Jonas, her brother", strength: 2}
  - {sheet: Marta Voss, type: relation, name: Elias, strength: 1}
  - {sheet: Elias Holm, type: relation, name: "Greta, his landlady", strength: 1}
  - {sheet: Noor Haddad, type: relation, name: "Leila, her daughter", strength: 2}
  - {sheet: Marta Voss, type: dramatic_hook, text: Ask to see the visitors' book}
  - {sheet: Elias Holm, type: dramatic_hook, text: Tell someone how long you have left}
  - {sheet: Noor Haddad, type: dramatic_hook, text: Go down the corridor that you recognize}
  - {sheet: Marta Voss, type: take_gear, item: kult/gear/light-firearm}
  - {sheet: Noor Haddad, type: take_gear, item: kult/gear/heavy-firearm}
  - {sheet: Noor Haddad, type: take_gear, item: kult/gear/light-armor}
  - {type: add_thread, text: The lift has a button for a floor that isn't there}
  - {type: add_thread, text: "Jonas's bed was made, and still warm"}
  - {type: add_thread, text: "Who pays for the night ward?"}
  - {type: add_mission, name: Bed Fourteen}
  - {type: add_beat, mission: $mission, kind: danger, text: Jonas's name is gone from the register}
  - {type: add_beat, mission: $mission, kind: danger, text: The day staff stop recognizing Marta}
  - {type: add_beat, mission: $mission, kind: danger, text: The stairs only go down}
  - {type: add_beat, mission: $mission, kind: danger, text: There are three new beds on the ward}
  - type: add_person
    name: The Orderly
    look: "A spotless tunic, and too many keys."
    impulse: Hierarchy
    revealed: true
    in_scene: true
    hp: {max: 6}
    armor: 1
    damage: "2"
    secrets: [He has worked the night shift since 1911]
    block:
      ratings: {Combat: 2}
      moves: {kult/combat/stun: true, kult/combat/drag-off: true}
      harm_moves: "Looks at the wound, puzzled\nThe face slips\nFolds up like laundry"
  - {type: add_person, name: Dr. Signe Adler, look: "Kind eyes, ink on her cuffs.", impulse: Safety, in_scene: true, hp: {max: 3}}
  - type: add_scene
    name: Night rounds
    mission: $mission
    place_name: Ward Seven
    caption: Long after visiting hours
    cast: [$The Orderly, $Dr. Signe Adler]
  - {type: write_scene_clue, scene: $Night rounds, text: Every chart is in one hand}
  - type: add_scene
    name: The cold room
    mission: $mission
    place_name: The Cellar
    caption: One floor below the last button
    picture: morgue
    notes: Fourteen drawers, and three of them have the party's names on.
    cast: [$The Orderly, $Dr. Signe Adler]
  - {type: write_scene_clue, scene: $The cold room, text: One drawer is warm}
  - {type: add_foes, scene: $The cold room, threat: kult/threats/night-orderly, count: 3}
  - {type: add_scene, name: The last bus home, mission: $mission, place_name: Canal Bridge, picture: bridge}
  - {type: write_scratchpad, text: The lift counted to nine. There are eight floors.}

  - {type: start_session}
  - {type: stage_scene, scene: $Night rounds, reveal: $Ward Seven}
  - {type: tick_beat, beat: $next danger, done: true}
  - {type: add_clue, text: The ward has thirteen beds and fourteen charts.}
  - {type: add_clue, text: The signature on the transfer is Marta's own.}
  - {type: add_clue, text: Nobody has ever seen the night shift arrive.}
  - {type: reveal, id: $The ward has thirteen beds and fourteen charts., to: all}
  - {type: reveal, id: $The signature on the transfer is Marta's own., to: [$Marta Voss]}
  - {type: whisper, text: You have walked down this corridor before., to: [$Noor Haddad]}
  - {sheet: Marta Voss, type: xp, amount: 5}
  - {sheet: Marta Voss, type: hold, name: Cold Files, amount: 2}
  - {sheet: Elias Holm, type: hold, name: Late Reflection, amount: 3, gm: true}
  - {sheet: Marta Voss, type: stability, amount: -2}
  - {sheet: Elias Holm, type: stability, amount: -6}
  - {sheet: Elias Holm, type: state, id: scared, "on": true}
  - {sheet: Elias Holm, type: roll, move: kult/player/see-through-the-illusion, faces: [6, 7]}
  - {sheet: Noor Haddad, type: wound, severity: serious, text: Broken ribs}
  - {type: add_foes, threat: kult/threats/stairwell-child, count: 3}
  - {type: add_foes, threat: kult/threats/tenant-in-the-wall, hidden: true}
  - {type: harm_foe, group: $foes, member: 2, amount: 1}
  - {type: attack, subject: $The Orderly, character: $Marta Voss}
  - {sheet: Noor Haddad, type: roll, move: kult/player/engage-in-combat, faces: [8, 6]}
