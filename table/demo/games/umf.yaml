# The format is described in table/demo/script.py. Hero North is the book's example character; the rest are ours.
name: Chicago After Dark
cover: city
faces: {Hero North: hero, Dallas Voss: dallas, Wren Okafor: wren, Joe Kessler: joe, Elliot: crane, Anna Forth: ida}

party:
  - player: Hero's player
    outline:
      name: Hero North
      dread: People will reject me if they find out
      desires: [Make rent, Learn why I have powers]
    build:
      playbook: dedicated
      background: law-enforcement
      moves:
        - umf/psychic/object-reading
        - umf/ghost/poltergeist
        - umf/dedicated/a-friend-to-all
      scores: {str: 8, dex: 12, int: 13, wis: 16, con: 9, cha: 15}
      gear: [field-kit, shotgun]
      talents: [Exceptionally Risky Parkour]
      drive: Mortal
      income: Finding lost things
  - player: Dallas's player
    outline:
      name: Dallas Voss
      dread: I will end up just like the one who made me
      desires: [Feed before dawn, Call my sister back]
    build:
      playbook: charismatic
      background: child-star
      moves:
        - {id: umf/vampire/vampiric-advantages, choices: {bloodline: charismatic}}
        - umf/vampire/dominate
      scores: {str: 12, dex: 15, int: 9, wis: 8, con: 13, cha: 16}
      gear: [jacket, contacts]
      edge: damage
      drive: Other
      income: Royalties from an old sitcom
  - player: Wren's player
    outline:
      name: Wren Okafor
      dread: I can see it coming and never stop it
      desires: [Pay off the bike, Sleep without dreams]
    build:
      playbook: fast
      background: petty-criminal
      moves:
        - umf/oracle/prophecy
        - umf/oracle/trouble-magnet
        - umf/fast/fast-scan
      scores: {str: 9, dex: 16, int: 13, wis: 15, con: 12, cha: 8}
      gear: [climbing-gear, pistol]
      talents: [Knows every alley downtown]
      drive: Mortal
      income: Motorbike courier
  - player: Joe's player
    outline:
      name: Joe Kessler
      dread: I am getting too old to keep them safe
      desires: [Reopen the gym, Get Hero to train]
    build:
      playbook: tough
      background: foster-kid
      moves: [umf/tough/take-a-beating, umf/tough/the-wall]
      scores: {str: 15, dex: 9, int: 8, wis: 13, con: 16, cha: 12}
      gear: [spare-parts, gig]
      edge: damage
      drive: Mortal
      income: Working the door

handouts:
  - title: Street map
    picture: street-map
    description: >-
      A night map of central Chicago. River North lies above the Loop, the West Side and Pilsen are across the river,
      and South Harbor is on the shore of Lake Michigan.
    shown: true
  - title: A note under the door
    text: |
      You have been asking about a box. Please stop.

      The last person who opened it asked very good questions too. I still send her mother flowers.

      *A friend*
  - title: The morgue card
    picture: morgue-card
    text: You shake hands with Anna Forth, and see a steel drawer and this card. She is still smiling at you.
    description: >-
      An intake card from the Cook County Morgue, stamped Deceased. Name: Anna Forth. Received: 29 September, 03:10.
      Found at: Buchanan site 9. Cause of death: frozen through. Remarks: drawer empty by morning.

spares: {Roxie Marsh: umf/concept/werewolf-bouncer, Kit Tanaka: umf/concept/hacker}

steps:
  - type: set_pitch
    pitch: >-
      Someone is digging up the city, and the dead are getting restless. You have no badge, no headquarters and barely an
      idea what you’re doing. But you can hit back.
  - {sheet: Hero North, type: describe, details: {eyes: Haunted, hair: Professional, clothing: Casual, body: Petite}}
  - {sheet: Dallas Voss, type: describe, details: {eyes: Laughing, hair: Slick, body: Lean}}
  - {sheet: Wren Okafor, type: describe, details: {eyes: Tired, hair: Braided, body: Wiry}}
  - {sheet: Joe Kessler, type: describe, details: {eyes: Kind, hair: Grey, body: Broad}}
  - {sheet: Hero North, type: choose, move: umf/dedicated/deep-wisdom, choices: {wisdom: empathetic}}
  - {sheet: Hero North, type: choose, move: umf/investigator/investigative-specialist, choices: {specialty: Forensic Art}}
  - sheet: Dallas Voss
    type: choose
    move: umf/celebrity/minor-personality
    choices: {fame: Playing the kid next door, circles: Anyone over forty}
  - {sheet: Joe Kessler, type: choose, move: umf/tough/tough-as-nails, choices: {toughness: physically}}
  - {sheet: Joe Kessler, type: choose, move: umf/tough/unbreakable, choices: {area: emotionally}}
  - {type: entangle, character: $Hero North, name: Sam, text: My old partner has no idea what I can do}
  - {type: entangle, character: $Dallas Voss, about: $Wren Okafor, text: "She has seen how I end, and won't say"}
  - {type: entangle, character: $Wren Okafor, about: $Joe Kessler, text: He paid my bail and never mentions it}
  - {type: entangle, character: $Joe Kessler, about: $Hero North, text: I promised her father I'd look out for her}
  - {type: edit_person, subject: $Sam, look: "A rumpled detective, always half-way through a coffee"}
  - {type: drop_in_mission, source: umf/the-revelation}
  - {type: add_thread, text: A brass key that fits nothing}
  - {type: add_thread, text: Sam is asking questions}
  - {type: add_thread, text: "Who is paying Dallas's bar tab?"}
  - {type: add_thread, text: Frost inside the windows}
  - {type: add_thread, text: The 3 a.m. train with no driver}
  - type: add_person
    name: Elliot
    role: Vampire · wants the box
    look: Pale and polite, in a very good coat
    revealed: true
    in_scene: true
    hp: {max: 12}
    armor: 1
    damage: d8
    moves: "Name a debt aloud\nStep through the fog\nDrag someone to the edge"
  - type: add_scene
    name: The handover
    mission: $mission
    place_name: Pier Nine
    caption: South Harbor, ten to three
    picture: pier
    cast: [$Elliot, $Anna Forth, $Otto Madai]
  - {type: write_scene_clue, scene: $The handover, text: Elliot has no reflection}
  - {type: write_scene_clue, scene: $The handover, text: "Boots, and still warm"}
  - type: add_scene
    name: Below decks
    mission: $mission
    place_name: The Eastland
    caption: Under the waterline
    picture: hold
    notes: The portholes show a street, and it is 1915 out there. The box is in the purser's safe.
    cast: [$Elliot]
  - {type: add_foes, scene: $Below decks, threat: umf/threats/walking-corpse, count: 3}
  - {type: write_scene_clue, scene: $Below decks, text: The safe locks from inside}
  - {type: add_person, name: The Blue Heron, kind: place, revealed: true, look: "Open late, and nobody looks up"}
  - {type: add_scene, name: Last call at the Heron, place: $The Blue Heron, picture: bar, cast: [$Sam]}
  - {type: add_scene, name: An empty drawer, mission: $mission, place_name: The Morgue, picture: morgue}
  - {type: write_scratchpad, text: "Joe promised Anna the boat back.\nNight watchman is “Big Lou” now."}

  - {type: start_session, away: [$Joe Kessler]}
  - {type: tick_beat, beat: $next danger, done: true}
  - {type: use_thread, thread: $Frost inside the windows}
  - {type: edit_person, subject: $Anna Forth, revealed: true, hp: {max: 8}, damage: d4}
  - {type: edit_person, subject: $Otto Madai, hp: {max: 10}, armor: 2, damage: d8}
  - {type: stage_scene, scene: $The handover, reveal: $Pier Nine}
  - {type: add_clue, text: "The box has three settings, and no gems."}
  - {type: add_clue, text: There was frost inside the empty case.}
  - {type: add_clue, text: Anna Forth died on 29 September.}
  - {type: reveal, id: "$The box has three settings, and no gems.", to: [$Dallas Voss]}
  - {type: reveal, id: "$The box has three settings, and no gems.", to: all}
  - {type: reveal, id: $There was frost inside the empty case., to: all}
  - {type: reveal, id: $Anna Forth died on 29 September., to: [$Hero North]}
  - {type: whisper, text: One of them is wearing Sam's ring., to: [$Hero North]}
  - {sheet: Dallas Voss, type: hold, id: blood, amount: -1}
  - {sheet: Dallas Voss, type: hold, id: sun, amount: 3}
  - {sheet: Dallas Voss, type: heal, amount: -10}
  - {sheet: Dallas Voss, type: debility, name: weakened, marked: true}
  - {sheet: Hero North, type: roll, move: umf/dedicated/a-friend-to-all, faces: [4, 3]}
  - {sheet: Wren Okafor, type: roll, move: umf/oracle/trouble-magnet, faces: [2, 2]}
  - {sheet: Hero North, type: roll, move: umf/ghost/poltergeist, faces: [5, 5]}
  - {sheet: Hero North, type: debility, name: dazed, marked: true}
  - {sheet: Wren Okafor, type: roll, move: umf/basic/defy-danger, stat: dex, faces: [2, 1]}
  - {type: add_foes, threat: umf/threats/deckhand, count: 4}
  - {type: add_foes, threat: umf/threats/undertow, hidden: true}
  - {type: harm_foe, group: $foes, member: 3, amount: 2}
  - {type: harm_foe, group: $foes, member: 4, amount: 4}
  - {type: attack, subject: $Elliot, character: $Hero North, amount: 5}
  - {sheet: Hero North, type: roll, move: umf/basic/volley, signature: true, faces: [4, 1, 4]}
