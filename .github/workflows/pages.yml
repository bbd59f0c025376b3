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
      - id: pages
        uses: actions/configure-pages@v6
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - run: pip install -c constraints.txt tools/aeious-*.whl
        if: hashFiles('tools/aeious-*.whl') != '' # an edition that `aeious new` made
      - run: pip install -c constraints.txt .
        if: hashFiles('publish/aeious_publish/*.py') != '' # the project itself, or a fork of it
      - id: build
        run: aeious build --strict --out _build/site 2>&1 | tee "$RUNNER_TEMP/build.log"
        shell: bash # so that a failure gets past tee
        env:
          AEIOUS_SITE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/site
      - id: deploy
        uses: actions/deploy-pages@v5
      - name: Say how to turn Pages on
        if: failure() && steps.pages.outcome == 'failure'
        run: echo '::error::Set Settings → Pages → Source to "GitHub Actions", and run this again.'
      - name: Say why the book was not published
        if: failure() && steps.build.outcome == 'failure'
        run: |
          printf '## The book was not published\n\n' >> "$GITHUB_STEP_SUMMARY"
          tail -n 40 "$RUNNER_TEMP/build.log" | sed 's/^/    /' >> "$GITHUB_STEP_SUMMARY"
