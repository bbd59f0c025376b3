format: jb-book
root: book/index
parts:
  - caption: AEIOUS
    chapters:
      - file: book/aeious/check
  - caption: AltReal
    chapters:
      - file: book/altreal/chart
