game: ferry
manifest:
  name: Last Ferry
  words: {playbook: berth}
  stats:
    nerve: {label: Nerve}
    craft: {label: Craft}
    heart: {label: Heart}
  scores: {start: [2, 1, 0]}
  dice: {sides: [8, 8], floors: {weak: 9, strong: 13}}
  debilities: {chilled: [nerve, heart]}
  numbers:
    max_hp: {Berth: base_hp, Nerve: "stat('nerve')"}
  levels: {top: 5, cost: level + 2}
  details:
    - {id: debt, label: Debt, options: {A life: Someone died in your place., A name: You sold yours.}}
  session_questions:
    group: [Did a passenger reach the far bank?]
playbooks:
  - id: pilot
    name: Pilot
    summary: You know where the river is shallow, and what lives there.
    core_stat: nerve
    base_hp: 6
    damage_die: 6
    moves: [ferry/crew/read-the-water]
    names: [Odile, Bram, Tace]
  - id: usher
    name: Usher
    summary: You hold their hands, and take their coins.
    core_stat: heart
    base_hp: 5
    damage_die: 4
    moves: [ferry/crew/kind-word]
    names: [Wen, Isaude, Corin]
paths:
  - {id: ferry/basic, name: Basic moves, kind: common}
  - {id: ferry/crew, name: Crew moves}
moves:
  - id: ferry/basic/fend-off
    name: Fend Off
    summary: When **something climbs aboard**, roll Nerve.
    roll:
      stats: [nerve]
      strong: {text: Back it goes., do: [{do: deal}]}
      weak: {text: It takes a piece of you along., do: [{do: deal}, {do: hurt, amount: 2}]}
  - id: ferry/basic/warm-up
    name: Warm Up
    summary: When you **sit by the stove**, roll Craft.
    roll:
      stats: [craft]
      strong: {text: You thaw right through., do: [{do: heal, amount: 3}, {do: clear, all: true}]}
      weak: {text: The coal runs out., do: [{do: heal, amount: 1}]}
  - id: ferry/crew/read-the-water
    name: Read the Water
    summary: When you **study the current**, roll Craft. Spend a bearing for +1 to Fend Off.
    pools: [{id: bearings, name: Bearings}]
    roll:
      stats: [craft]
      strong: {text: Hold 2 bearings., do: [{do: gain, pool: bearings, amount: 2}]}
      weak: {text: Hold 1 bearing., do: [{do: gain, pool: bearings}]}
    effects:
      - {effect: bonus, moves: [ferry/basic/fend-off], when: You saw it coming, do: [{do: spend, pool: bearings}]}
  - id: ferry/crew/kind-word
    name: Kind Word
    summary: When you **comfort the dead**, roll Heart.
    roll:
      stats: [heart]
      strong: {text: They tell you a secret., do: [{do: forward}]}
      weak: {text: They cling to you., do: [{do: mark, all: true}]}
  - id: ferry/crew/oilskin
    name: Oilskin
    summary: You have 1 armor.
    effects: [{effect: armor}]
