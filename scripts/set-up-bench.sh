#!/usr/bin/env bash
# Installs the peers that `npm run bench` compares with, and the Node 24 that they need, into .bench/. It needs
# micromamba.
set -euo pipefail
cd "$(dirname "$0")/.."

PINNED=(mcporter@0.12.3 @modelcontextprotocol/inspector@2.12.0)

if [ ! -x .bench/env/bin/node ]; then
  micromamba create --yes --quiet --prefix "$PWD/.bench/env" --override-channels --channel conda-forge nodejs=24
fi
if [ "$(cat .bench/installed 2>/dev/null)" != "${PINNED[*]}" ]; then
  # No install scripts, so that none of a peer's code runs outside the network namespace.
  PATH="$PWD/.bench/env/bin:$PATH" npm install --prefix .bench --save-exact --ignore-scripts --no-audit --no-fund \
    --loglevel=error "${PINNED[@]}"
  echo "${PINNED[*]}" > .bench/installed
fi
