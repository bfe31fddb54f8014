format_version: 1
game: umf
paths:
- id: homebrew/gambler
  name: Gambler
moves:
- id: homebrew/gambler/press-your-luck
  name: Press Your Luck
  text: When you **bet what you can't spare**, roll. It is only luck.
  roll:
    stats:
    - wis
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
tables:
- id: homebrew/omens
  name: ZQTABLE
  rows:
  - text: Crows
  - text: Fog
threats:
- id: homebrew/threats/zqthreat-006e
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
