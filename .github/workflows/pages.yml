name: Site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      HOGCOURSE_DATA: ${{ github.workspace }}/_build/data
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
          cache: pip
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: pip install -c constraints.txt -e ".[dev,site,deep,bench]"
      - name: Fetch the data sets, so that the lessons show their real results
        run: hogcourse data
      - run: python docs/site/build.py _build/site
      - name: Test the whole site, and search it for photos that may not be republished
        run: pytest --no-skips tests/site
        env:
          HOGCOURSE_SITE: _build/site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: _build/site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
