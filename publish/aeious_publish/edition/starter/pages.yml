# Publishes this edition on every push. In the repository's settings, under Pages, set the
# source to "GitHub Actions".
name: Publish the rulebook

on:
  push:
    branches: [main, master]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - run: pip install -c constraints.txt tools/aeious-*.whl
      - run: aeious build --out _build/site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/site
      - id: deploy
        uses: actions/deploy-pages@v5
