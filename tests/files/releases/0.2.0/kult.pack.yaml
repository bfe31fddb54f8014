format_version: 1
game: kult
paths:
- id: homebrew/gambler
  name: Gambler
moves:
- id: homebrew/gambler/press-your-luck
  name: Press Your Luck
  text: When you **bet what you can't spare**, roll. It is only luck.
  roll:
    stats:
    - soul
    strong:
      text: Hold 3 luck.
      do:
      - do: gain
        pool: luck
        amount: 3
    weak:
      text: You break even.
  pools:
  - id: luck
    name: Luck
    refill: add
    cap: 9 + held('luck') - held('luck')
  lists:
  - id: debts
    name: Debts
- id: homebrew/advantage/833b6715d7d8
  name: Sixth Sense
  in_path: kult/advantages
  roll:
    stats:
    - soul
    strong:
      text: A full success.
    weak:
      text: A success, with a complication.
    miss:
      text: The GM makes a move.
- id: homebrew/disadvantage/888d4d9c53c3
  name: ZQFLAW
  in_path: kult/disadvantages
  summary: ZQFLAWTEXT
  text: ZQFLAWTEXT
  roll:
    strong:
      text: A full success.
    weak:
      text: A success, with a complication.
    miss:
      text: ZQFLAWROLL
      do:
      - do: gain
        pool: homebrew-disadvantage-888d4d9c53c3
        amount: 3
        gm: true
  pools:
  - id: homebrew-disadvantage-888d4d9c53c3
    name: ZQFLAW
    refill: add
tables:
- id: homebrew/omens
  name: ZQTABLE
  rows:
  - text: Crows
  - text: Fog
threats:
- id: homebrew/threats/zqthreat-08a4
  name: ZQTHREAT
  group: Your own
  hp: 4
  damage: '2'
missions:
- id: homebrew/job
  name: ZQBREWED
frames:
- id: homebrew/premise
  name: ZQFRAME
