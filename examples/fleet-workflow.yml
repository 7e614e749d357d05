# Copy this to .github/workflows/, and replace OWNER with the owner of your copy of mcproof.
name: MCP fleet
on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          repository: OWNER/mcproof
          persist-credentials: false
      - run: npm ci && mv "$(npm pack --silent)" mcproof.tgz
      - uses: actions/upload-artifact@v4
        with:
          name: mcproof
          path: mcproof.tgz

  check:
    needs: build
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          name: mcproof
      - run: npm install --global ./mcproof.tgz
      # Exit codes 1 and 3 are verdicts on servers, which the merge gives again.
      - run: mcproof --targets servers.txt --shard "$SHARD" --out-dir results || [[ $? == [13] ]]
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
      - uses: actions/upload-artifact@v4
        with:
          name: results-${{ matrix.shard }}
          path: results
          overwrite: true

  merge:
    needs: check
    # A skipped job counts as a pass, so this runs after a lost shard too, and fails.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: artifacts
      - run: npm install --global ./artifacts/mcproof/mcproof.tgz
      - run: mcproof merge artifacts --format github --summary "$GITHUB_STEP_SUMMARY" --html fleet.html
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: fleet-report
          path: fleet.html
          overwrite: true
