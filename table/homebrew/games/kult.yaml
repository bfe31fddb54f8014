home: {id: kult/advantages, name: Advantages}
shown: [stability]
tags_hint: "With commas between. A distance makes it a weapon: arm, room, field, horizon."
summary_hint: "Its tier: Sleeper, Aware or Enlightened."
blank:
  playbooks: {summary: Aware}
  tables: {group: Homebrew}
starters:
  advantage:
    name: an advantage
    note: Rolls an attribute, for edges to spend.
    fields:
      strong: {text: Take three edges., hold: 3}
      weak: {text: Take two edges., hold: 2}
      miss: {text: "Take one edge, and the GM makes a move.", hold: 1}
  disadvantage:
    name: a disadvantage
    note: Rolls +0, and gives the GM hold.
    fields:
      in_path: kult/disadvantages
      hold_adds: true
      strong: {text: It leaves you alone for now.}
      weak: {text: The GM takes 1 hold., gm_hold: 1}
      miss: {text: The GM takes 3 hold., gm_hold: 3}
