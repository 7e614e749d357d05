#!/usr/bin/env bash
# Installs what `npm run test:interop` needs into .interop/: Node 24 and the Python SDKs from conda-forge, the
# official conformance suite, and the validators of the CI files. It needs micromamba.
set -euo pipefail
cd "$(dirname "$0")/.."

if [ ! -x .interop/env/bin/node ]; then
  micromamba create --yes --quiet --prefix "$PWD/.interop/env" --override-channels --channel conda-forge \
    nodejs=24 python=3.12 mcp=1.28 fastmcp=3.1
fi
if [ ! -x .interop/validators/bin/actionlint ]; then
  micromamba create --yes --quiet --prefix "$PWD/.interop/validators" --override-channels --channel conda-forge \
    actionlint shellcheck libxml2
fi
PATH="$PWD/.interop/env/bin:$PATH" npm install --prefix .interop --ignore-scripts --no-audit --no-fund --loglevel=error \
  @modelcontextprotocol/conformance@0.2.0-alpha.12
