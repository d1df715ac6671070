#!/usr/bin/env bash
set -euo pipefail

file=${1:?usage: newest-first.sh FILE}
awk '{ lines[NR] = $0 } END { for (n = NR; n > 0; n--) print lines[n] }' "$file"
