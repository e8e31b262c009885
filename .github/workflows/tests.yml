name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tests:
    # No data is downloaded: the lessons use the practice sets, and real-data tests skip.
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: pip install -c constraints.txt -e ".[dev,teach,dask,site]"
      - run: ruff check . && ruff format --check .
      - run: mypy && lint-imports
      - run: npm ci --prefix docs/site && npm run --prefix docs/site check
      - run: pytest
