# The two patterns are Tam H's advice on niche moves (CC BY 4.0), in our words.
home: {id: homebrew/moves, name: Homebrew, text: Moves that this table wrote for itself.}
shown: [damage, heal, attack, build, piercing, armor_bonus, weight]
tags_hint: "With commas between. A range makes it a weapon: hand, close, reach, near, far."
blank:
  playbooks: {base_hp: 8, base_load: 9}
  tables: {group: Homebrew}
starters:
  pattern-a:
    name: Pattern A
    note: Works on a 10+. A drawback on a 7–9.
    fields:
      kind: story
      strong: {text: "It goes just as it did that first time, and you pay what you paid then."}
      weak: {text: "It works, with a catch. Choose one.", pick: 1}
      options:
        - It comes out feebler than you meant, or fades sooner
        - You pay for it, or pay more than you bargained for
        - Something follows from it that you never saw coming
        - Take one of the costs of Manifest Power
  pattern-b:
    name: Pattern B
    note: Works on a 7–9. An advantage on a 10+.
    fields:
      kind: story
      strong: {text: "It works, and better than before. Choose one.", pick: 1}
      weak: {text: "It goes just as it did that first time, and you pay what you paid then."}
      options:
        - You pay less for it, or nothing
        - It outlasts what you hoped for
        - One of its drawbacks shrinks, or is gone
