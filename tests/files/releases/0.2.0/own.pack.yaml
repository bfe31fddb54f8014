format_version: 1
game: ferry
paths:
- id: homebrew/gambler
  name: Gambler
moves:
- id: homebrew/gambler/press-your-luck
  name: Press Your Luck
  text: When you **bet what you can't spare**, roll. It is only luck.
  roll:
    stats:
    - nerve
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
