format: jb-book
root: book/index
parts:
  - caption: Learn AEIOUS
    chapters:
      - file: book/aeious/first-character
        title: A first character
      - file: book/aeious/play
      - file: book/aeious/check
      - file: book/aeious/expertise
      - file: book/aeious/powers
      - file: book/aeious/skills
      - file: book/aeious/combat
      - file: book/aeious/periods
  - chapters:
      - file: book/aeious/sheet
        title: Character sheet
  - caption: AEIOUS for the GM
    chapters:
      - file: book/aeious/tracker
        title: Fight tracker
      - file: book/aeious/library
        title: Party and bestiary
      - file: book/aeious/screen
        title: GM screen
      - file: book/aeious/forecast
        title: Forecast
      - file: book/aeious/odds
        title: Odds lab
      - file: book/aeious/workbench
        title: House rules
  - caption: Learn AltReal
    chapters:
      - file: book/altreal/first-character
        title: A first character
      - file: book/altreal/play
      - file: book/altreal/chart
      - file: book/altreal/above-100
      - file: book/altreal/loop
      - file: book/altreal/action
      - file: book/altreal/defence
      - file: book/altreal/health
      - file: book/altreal/no-charts
  - chapters:
      - file: book/altreal/sheet
        title: Character sheet
  - caption: AltReal for the GM
    chapters:
      - file: book/altreal/tracker
        title: Fight tracker
      - file: book/altreal/library
        title: Party and bestiary
      - file: book/altreal/screen
        title: GM screen
      - file: book/altreal/forecast
        title: Forecast
      - file: book/altreal/odds
        title: Odds lab
      - file: book/altreal/workbench
        title: House rules
  - caption: Reference
    chapters:
      - file: book/reference/table
      - file: book/reference/glossary
      - file: book/reference/rulings
      - file: book/reference/edition
      - file: book/reference/side-by-side
      - file: book/reference/api
      - file: book/reference/sources
