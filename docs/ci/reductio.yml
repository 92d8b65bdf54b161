# Copy this to .github/workflows/reductio.yml, and set PROBLEMS and REDUCTION for your proof.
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
  PROBLEMS: --from sat --to geography
  REDUCTION: python3 reduce.py
  # A seed gives the same cases only within one version. From a repository: --git URL --rev COMMIT
  INSTALL: --version 0.1.1

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - run: |
          read -ra source <<<"$INSTALL"
          cargo install --locked "${source[@]}" --root . reductio
      - uses: actions/upload-artifact@v4
        with:
          name: binary
          path: bin/reductio

  seeded:
    if: github.event_name == 'push' || github.event_name == 'pull_request'
    needs: build
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: binary
      - run: |
          chmod +x reductio
          read -ra problems <<<"$PROBLEMS"
          ./reductio verify "${problems[@]}" --exec "$REDUCTION" --seed 1 --cases 500 --junit junit.xml --html report.html
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report
          path: |
            junit.xml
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
          name: binary
      # A shard's own verdict does not matter, only the merged one; bad usage (exit 2) does.
      - run: |
          chmod +x reductio
          read -ra problems <<<"$PROBLEMS"
          ./reductio verify "${problems[@]}" --exec "$REDUCTION" --seed "$GITHUB_RUN_ID" --time 1200 \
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
      - run: |
          chmod +x reductio
          ./reductio merge shard-*.json --junit junit.xml --html report.html
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: nightly-report
          path: |
            junit.xml
            report.html
            reductio-out/
