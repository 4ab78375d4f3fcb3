name: Publish

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0  # for proofs and plugins that read the history
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - id: pages
        uses: actions/configure-pages@v6
      # A saved cache cannot be changed, so each run saves its own and restores the latest.
      # proofpress checks every record in it against the scripts, packages and machine.
      - id: cache
        uses: actions/cache/restore@v5
        with:
          path: .cache/proofpress
          key: proofpress-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: proofpress-
      - run: pip install -r requirements.txt
      - run: mkdocs build --strict --site-dir site
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
      # Also after a failed build, so that the proofs that did finish need not run again.
      - if: always() && steps.cache.outcome == 'success'
        uses: actions/cache/save@v5
        with:
          path: .cache/proofpress
          key: ${{ steps.cache.outputs.cache-primary-key }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
