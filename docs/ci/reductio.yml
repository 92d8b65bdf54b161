# Copy this to .github/workflows/reductio.yml, and edit the lines under `env`.
name: reductio

on:
  push:
  pull_request:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

env:
  # EDIT: Reductio's repository, and the full hash of a commit. A seed gives the same cases only within one commit.
  REDUCTIO_GIT: https://example.org/reductio.git
  REDUCTIO_REV: COMMIT
  PROOF: my_proof.py
  # A folder of gadget files whose snapshots are in snapshots/, if you have one.
  GADGETS: ""

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip wheel --no-deps "git+$REDUCTIO_GIT@$REDUCTIO_REV#egg=reductio-games"
      - uses: actions/upload-artifact@v4
        with:
          name: wheel
          path: reductio_games-*.whl

  seeded:
    if: github.event_name == 'push' || github.event_name == 'pull_request'
    needs: build
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: wheel
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install reductio_games-*.whl
      - run: reductio verify "$PROOF" --seed 1 --cases 500 --junit junit.xml --html report.html
      - if: env.GADGETS != ''
        run: reductio gadgets check "$GADGETS" --snapshots snapshots --orphans reject --junit gadgets.xml
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report
          path: |
            junit.xml
            gadgets.xml
            report.html
            reductio-out/

  fuzz:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    needs: build
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: wheel
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install reductio_games-*.whl
      # A shard's own verdict does not matter, only the merged one; bad usage (exit 2) does.
      - run: |
          reductio verify "$PROOF" --seed "$GITHUB_RUN_ID" --time 1200 \
            --shard "$SHARD/4" --format json >"shard-$SHARD.json" || [ $? -ne 2 ]
        env:
          SHARD: ${{ matrix.shard }}
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: shard-${{ matrix.shard }}
          path: |
            shard-*.json
            reductio-out/

  merge:
    needs: fuzz
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install reductio_games-*.whl
      - run: reductio merge shard-*.json --junit junit.xml --html report.html
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: nightly-report
          path: |
            junit.xml
            report.html
            reductio-out/
