format: jb-book
root: book/index
parts:
  - caption: Learn AEIOUS
    chapters:
      - file: book/aeious/play
      - file: book/aeious/check
      - file: book/aeious/expertise
      - file: book/aeious/powers
      - file: book/aeious/skills
      - file: book/aeious/combat
      - file: book/aeious/periods
  - caption: Run AEIOUS
    chapters:
      - file: book/aeious/sheet
      - file: book/aeious/tracker
      - file: book/aeious/library
      - file: book/aeious/screen
      - file: book/aeious/forecast
      - file: book/aeious/odds
      - file: book/aeious/workbench
  - caption: Learn AltReal
    chapters:
      - file: book/altreal/play
      - file: book/altreal/chart
      - file: book/altreal/above-100
      - file: book/altreal/loop
      - file: book/altreal/action
      - file: book/altreal/defence
      - file: book/altreal/health
      - file: book/altreal/no-charts
  - caption: Run AltReal
    chapters:
      - file: book/altreal/sheet
      - file: book/altreal/tracker
      - file: book/altreal/library
      - file: book/altreal/screen
      - file: book/altreal/forecast
      - file: book/altreal/odds
      - file: book/altreal/workbench
  - caption: Reference
    chapters:
      - file: book/reference/glossary
      - file: book/reference/rulings
      - file: book/reference/edition
      - file: book/reference/side-by-side
      - file: book/reference/api
      - file: book/reference/sources
