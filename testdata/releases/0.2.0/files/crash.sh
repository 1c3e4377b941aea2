#!/bin/sh
# A pretend compiler, so that the example needs no real one. It "crashes" on an exponential of f16
# that is computed inside a loop.
awk '
  /scf\.for/ { loop[depth + 1] = 1 }
  /math\.exp .*: f16/ { for (d = 1; d <= depth; d++) if (loop[d]) found = 1 }
  /}/ && !/{/ { loop[depth--] = 0 }
  /{$/ && !/}/ { depth++ }
  END { exit found }
' "$1" && exit 0
echo "LLVM ERROR: cannot hoist the lookup table of an f16 exponential" >&2
exit 134
