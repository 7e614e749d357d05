# Copy this to .github/workflows/, and replace OWNER with the owner of your copy of mcproof.
name: MCP server
on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read
  pull-requests: write

# An older run must not overwrite a newer run's comment.
concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  mcproof:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: npm ci
      - id: mcproof
        uses: OWNER/mcproof@main
        with:
          command: node server.js
          fail-under: 80
      - if: ${{ !cancelled() && steps.mcproof.outputs.report != '' }}
        uses: actions/upload-artifact@v4
        with:
          name: mcproof
          path: ${{ steps.mcproof.outputs.report }}
