# shellcheck shell=sh disable=SC2154
# Starts the JVM. The launchers of the checkout and of the archives both source this, after setting:
#   java, jar   the java command and the jar to run
#   cache       a folder for the archive of classes; if it cannot be written, no archive is made
#   example     the folder of the example that is reduced once to see which classes a run loads

# In the C locale, Java cannot open a path that is not ASCII. If one may be needed, switch to UTF-8.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
  C | POSIX)
    case "$jar $PWD $* $(echo ./*ir)" in
      *[!\ -~]*) if [ -n "${LC_ALL:-}" ]; then export LC_ALL=C.UTF-8; else export LC_CTYPE=C.UTF-8; fi ;;
    esac
    ;;
esac

options="-XX:+UseSerialGC -XX:MaxRAMPercentage=50 -XX:-UsePerfData"

# Succeeds if the input is known to be under 4 MB. It adds up the files that the arguments name, and
# the first step of any run folder that they name. If they name none, the input is standard input or
# an IR file in this folder. The size of a pipe is unknown, so a pipe does not count as small.
input_is_small() {
  [ $# -le 200 ] || return 1
  # sh has no arrays, so the files are appended to "$@", and the arguments are then shifted away.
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

interprets_a_kernel() {
  for word; do
    case $word in
      --) break ;;
      --launch | --launch=* | --triton-harness*) return 0 ;;
    esac
  done
  return 1
}

if interprets_a_kernel "$@"; then
  : # Even a small kernel keeps the interpreter busy, which needs all that the compiler can do.
elif input_is_small "$@"; then
  # The optimizing compiler and a large fresh heap would cost more time than they save. So would
  # the classes that Java generates for methods which are often called by reflection.
  options="$options -XX:TieredStopAtLevel=1 -XX:NewSize=24m -Dsun.reflect.inflationThreshold=10000"
elif [ "${1:-}" = diff ]; then
  # A diff does each step once, so the optimizing compiler's work comes too late at any size.
  options="$options -XX:TieredStopAtLevel=1"
else
  # With less inlining, the optimizing compiler takes a third of the time, and our code runs as fast.
  options="$options -XX:FreqInlineSize=50 -XX:InlineSmallCode=600"
  # Parsed programs live long, so they are copied only once, and get most of the heap.
  options="$options -XX:+AlwaysTenure -XX:NewRatio=5"
fi

# An archive of loaded classes shortens the start. It only works with the jar and the JVM that made
# it, so its name holds a checksum of both.
jvm=$(command -v "$java")
archive=$cache/classes-$( { ls -Li "$jvm"; echo "$jar"; } | cksum | cut -d ' ' -f 1).jsa

# shellcheck disable=SC3013 # Every shell has -nt.
archive_is_current() {
  [ "$archive" -nt "$jar" ]
}

# Reduces the example, and archives the classes that it loads. If that fails, it leaves an empty
# archive, so that later starts do not try again.
make_archive() (
  exec 9>"$cache/archive.lock"
  # If several launchers start together, one records the archive and the others run without it.
  if command -v flock >/dev/null; then flock -n 9 || exit 0; fi
  ! archive_is_current || exit 0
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

if ! archive_is_current && [ -w "$cache" ]; then make_archive </dev/null >/dev/null 2>&1 || true; fi
set -- -jar "$jar" "$@"
if [ -s "$archive" ] && archive_is_current; then
  set -- -XX:SharedArchiveFile="$archive" '-Xlog:cds*=off' "$@"
fi

# shellcheck disable=SC2086 # The options are meant to be split into words.
exec "$java" $options ${REDUCE_JAVA_OPTIONS:-} "$@"
