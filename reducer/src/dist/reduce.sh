#!/bin/sh
# Runs reduce from an unpacked archive, with that archive's Java if it has one.
set -eu

self=$(readlink -f -- "$0" 2>/dev/null) || self=$0
home=$(CDPATH='' cd -P -- "$(dirname "$self")/.." && pwd)
jar=$home/lib/reduce.jar
example=$home/share/example
java=$home/runtime/bin/java
[ -x "$java" ] || java=${JAVA_HOME:+$JAVA_HOME/bin/}java
command -v "$java" >/dev/null || {
  echo "reduce: $java was not found; install Java 17 or later, or use the archive that has its own" >&2
  exit 1
}

cache=${XDG_CACHE_HOME:-${HOME:-/nonexistent}/.cache}/irreduce
mkdir -p "$cache" 2>/dev/null || true
# shellcheck source=reducer/src/dist/start.sh
. "$home/lib/start.sh"
