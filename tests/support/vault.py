"""A GM's notes, as Obsidian leaves them, in a small edition."""

import base64
import shutil

import nbformat
import yaml

from support.editions import ROOT, write_page


def picture(colour):
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="600" height="200" viewBox="0 0 600 200">'
        f'<rect width="600" height="200" fill="{colour}"/><circle cx="300" cy="100" r="60"/></svg>'
    )


SESSION = """---
tags: [session, saltmarsh]
aliases:
played: [2026-03-05, 2026-03-12]
status: ""
cssclasses:
  - wide
---
#session #arc/smugglers

The party met [[dr. vex|the doctor]] in [[Saltmarsh#The docks, at night]]. She is
~~dead~~ ==very much **alive**==, and fears [[The Drowned King]]. See [[#Loot]]. ^a1b2c3

![[Harbour Map.svg|300]]

> [!warning] The tide turns at *dusk*
> Roll a [[aeious/check|check]].

> [!NOTE]
Rope costs $5 or $10.

> [!rumour]- Heard at the inn
> The bell rings by itself.
> > [!tip]+
> > Ask the ferryman.

> [!GM]- Thrown away too
> ![[crest.svg]] was thrown away.

> An ordinary quotation.

### Loot
---

| Item | From |
|---|---|
| A key | [[Dr. Vex\\|her desk]] |

![[Saltmarsh]] and [[handout.pdf]]

```mermaid
graph LR
  Vex[Dr. Vex] -->|owes| Guild[The guild]
  Guild --> King[The Drowned King]
```

```dataview
LIST FROM [[Saltmarsh]] WHERE a ==b== c
```

```json
{ hp: 12 ... }
```

`[[Saltmarsh]]` and `a ==b== c` are code, and 1 == 1 == 1.

---
"""
NOTES = {
    "index.md": "# The campaign\n\n[[Session 1]], [[odds]]\nand [[1]](https://example.org).",
    "Vault/Sessions/Session 1.md": SESSION,
    "Vault/People/Dr. Vex.md": "---\n---\n## Stats\n**HP** 12\n**Met** {{date}}\n\n"
    "![Her crest|120](crest.svg) at [the docks](Saltmarsh.md#The%20docks,%20at%20night).",
    "Vault/Places/Saltmarsh.md": "# Rumours\n\nFew.\n\n# The docks, at night\n\n#### Fog\n\nThick.",
    "Vault/Places/The Inn.md": "# The inn\n\nBeds.\n\n# Prices\n\n<!-- <img src='old.png'> -->",
    "Vault/Places/keep.md": "---\ntitle: The Old Keep\n---\nRuined.",
    "Vault/Untitled.md": "",
}
FILES = {
    "Vault/attachments/harbour map.svg": picture("#92c0e8"),
    "Vault/attachments/crest.svg": picture("#f3c657"),
    "Vault/attachments/handout.pdf": "%PDF-1.4",
    "Vault/.obsidian/app.json": '{"attachmentFolderPath": "attachments"}',
    "Vault/.trash/The Drowned King.md": "# Thrown away",
    "Vault/.trash/crest.svg": picture("thrown away"),
}
PLOT = """import plotly.graph_objects as go
go.Figure(go.Bar(x=["Rats", "Smugglers"], y=[90, 55]), {"title": "Wins in 100"})"""
PASTED = ("#7fcaa4", "#f0a6e6")


def write_vault(folder):
    for name, text in (NOTES | FILES).items():
        (folder / "book" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "book" / name).write_text(text, encoding="utf-8")
    odds = folder / "book" / "odds.ipynb"
    write_page(
        odds,
        "# Odds\n\n![image.svg](attachment:image.svg)",
        '# Odds again\n\n<img src="attachment:image.svg" alt="second" width="90">',
        PLOT,
    )
    notebook = nbformat.read(odds, 4)
    for cell, colour in zip(notebook.cells, PASTED, strict=False):
        data = base64.b64encode(picture(colour).encode()).decode()
        cell.attachments = {"image.svg": {"image/svg+xml": data}}
    nbformat.write(notebook, odds)
    root, *others = (f"book/{name}" for name in (*NOTES, odds.name, "aeious/check"))
    toc = {"format": "jb-book", "root": root, "chapters": [{"file": name} for name in others]}
    (folder / "_toc.yml").write_text(yaml.safe_dump(toc))
    shutil.copy(ROOT / "_config.yml", folder)
