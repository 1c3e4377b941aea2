#!/bin/sh
# Runs the recorded test on the smallest reproducer, and exits as the test does.
# No time or memory limit applies.
self=$0
while [ -L "$self" ]; do
  link=$(readlink -- "$self")
  case $link in
    /*) self=$link ;;
    *) self=$(dirname -- "$self")/$link ;;
  esac
done
here=$(CDPATH='' cd -P -- "$(dirname -- "$self")" && pwd) || exit 125

step=steps/0008.mlir
name=input.mlir
tag=relax

scratch=$(mktemp -d) && scratch=$(CDPATH='' cd -- "$scratch" && pwd) || exit 125
trap 'cd / && rm -rf -- "$scratch"' EXIT
trap 'exit 130' HUP INT TERM
candidate=$scratch/work/$name
export TMPDIR="$scratch/tmp" REDUCE_CANDIDATE="$candidate" REDUCE_TAG="$tag"
export REDUCE_EXPECT="$scratch/expect.json" REDUCE_SLOT=0
cat -- "$here"/steps/0008.mlir.expect.json >"$REDUCE_EXPECT"

program=/tmp/irreduce-example/crash.sh
if [ ! -e "$program" ]; then
  program=$scratch/oracle
  cp -- "$here/oracle" "$program" && chmod +x "$program" || exit 125
fi

fresh_folder() {
  cd / && rm -rf -- "$scratch/work" "$TMPDIR" && mkdir -- "$scratch/work" "$TMPDIR" &&
    cd -- "$scratch/work" && cat -- "$here/$step" >"$candidate" || exit 125
}

fresh_folder
"$program" "$candidate" <"$REDUCE_CANDIDATE"
