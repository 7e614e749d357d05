#!/usr/bin/env bash
# Installs the released clients that `npm run test:clients` runs into .clients/.
set -euo pipefail
cd "$(dirname "$0")/.."

PINNED=(@openai/codex@0.177.3 @google/gemini-cli@0.72.0 @anthropic-ai/claude-code@2.1.358)

if [ "$(cat .clients/installed 2>/dev/null)" != "${PINNED[*]}" ]; then
  # No install scripts, so that none of a client's code runs outside the network namespace.
  npm install --prefix .clients --save-exact --ignore-scripts --no-audit --no-fund --loglevel=error "${PINNED[@]}"
  echo "${PINNED[*]}" > .clients/installed
fi
