# Copy this to .github/workflows/, and replace OWNER with the owner of your copy of mcproof.
name: MCP servers in code scanning
on:
  push:
    branches: [main]

permissions:
  contents: read
  security-events: write

jobs:
  mcproof:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - id: mcproof
        uses: OWNER/mcproof@main
        with:
          config: .mcp.json
          args: --sarif mcproof.sarif
      - if: ${{ !cancelled() && steps.mcproof.outputs.report != '' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: mcproof.sarif
