# shellcheck shell=sh disable=SC2154
# Starts the JVM. Both launchers source this, having set:
#   java, jar   what to run
#   cache       a folder for the archive of classes; if it cannot be written, there is none
#   example     the folder of the example that the archive is recorded from

# In the C locale, Java cannot open a path that is not ASCII.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
  C | POSIX)
    case "$jar $PWD $* $(echo ./*ir)" in
      *[!\ -~]*) if [ -n "${LC_ALL:-}" ]; then export LC_ALL=C.UTF-8; else export LC_CTYPE=C.UTF-8; fi ;;
    esac
    ;;
esac

options="-XX:+UseSerialGC -XX:MaxRAMPercentage=50 -XX:-UsePerfData"

# Whether the input is known to be under 4 MB. One that is piped may have any size.
small() {
  [ $# -le 200 ] || return 1
  skip=
  count=$#
  for word; do
    [ "$word" != -- ] || break
    for file in "$word" "$word"/steps/0000*; do
      if [ -z "$skip" ] && [ -f "$file" ]; then set -- "$@" "$file"; fi
    done
    case $word in --oracle | --facts | --plugin | --opt | --output | -o) skip=yes ;; *) skip= ;; esac
  done
  shift "$count"
  if [ $# -eq 0 ]; then
    [ ! -p /dev/stdin ] || return 1
    for word in /dev/stdin ./*ir ./*.mlirbc; do
      if [ -f "$word" ]; then set -- "$@" "$word"; fi
    done
  fi
  # shellcheck disable=SC2012 # Only the sizes are read.
  [ $# -eq 0 ] || [ "$(ls -Lnd -- "$@" | awk '{ sum += $5 } END { print (sum < 4000000) }')" = 1 ]
}

# On a small input, the optimizing compiler and a large fresh heap cost more time than they save.
if small "$@"; then options="$options -XX:TieredStopAtLevel=1 -XX:NewSize=24m"; fi

# An archive of loaded classes shortens the start. It suits one jar and one JVM.
jvm=$(command -v "$java")
archive=$cache/classes-$( { ls -Li "$jvm"; echo "$jar"; } | cksum | cut -d ' ' -f 1).jsa

# shellcheck disable=SC3013 # Every shell has -nt.
current() {
  [ "$archive" -nt "$jar" ]
}

# Records what the example loads. If that fails, an empty archive keeps it from being tried again.
make_archive() (
  exec 9>"$cache/archive.lock"
  # Of several launchers started together, one records and the others go on without.
  if command -v flock >/dev/null; then flock -n 9 || exit 0; fi
  ! current || exit 0
  work=$(mktemp -d "$cache/archive.XXXXXX") || exit 0
  trap 'rm -rf "$work"' EXIT
  trap 'exit 130' HUP INT TERM
  if ! { "$java" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:DumpLoadedClassList="$work/list" \
    -jar "$jar" "$example/input.mlir" --oracle "$example/crash.sh" -o "$work/out" --run-dir "$work/run" &&
    "$java" -XX:+UseSerialGC -Xshare:dump -XX:SharedClassListFile="$work/list" \
      -XX:SharedArchiveFile="$work/whole" -cp "$jar" && mv -f "$work/whole" "$archive"; }; then
    : >"$work/empty"
    mv -f "$work/empty" "$archive"
  fi
)

if ! current && [ -w "$cache" ]; then make_archive </dev/null >/dev/null 2>&1 || true; fi
set -- -jar "$jar" "$@"
if [ -s "$archive" ] && current; then
  set -- -XX:SharedArchiveFile="$archive" '-Xlog:cds*=off' "$@"
fi

# shellcheck disable=SC2086 # The options are meant to be split into words.
exec "$java" $options ${REDUCE_JAVA_OPTIONS:-} "$@"
