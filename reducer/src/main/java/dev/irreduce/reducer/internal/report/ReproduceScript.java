package dev.irreduce.reducer.internal.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.irreduce.oracles.internal.process.ShellWords;
import dev.irreduce.oracles.internal.sandbox.Submission;
import dev.irreduce.reducer.internal.evidence.Run;
import dev.irreduce.reducer.internal.evidence.RunHeader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Writes {@code reproduce.sh}, which calls the test on the best step as {@code reduce} does. */
final class ReproduceScript {
  private static final String START =
      """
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

      """;

  private static final String VERIFY =
      """
      # Only reduce can run this test. Status 0 means that the failure is still there.
      exec "${REDUCE:-reduce}" verify --last "$here"
      """;

  private static final String SCRATCH =
      """

      scratch=$(mktemp -d) && scratch=$(CDPATH='' cd -- "$scratch" && pwd) || exit 125
      trap 'cd / && rm -rf -- "$scratch"' EXIT
      trap 'exit 130' HUP INT TERM
      candidate=$scratch/work/$name
      export TMPDIR="$scratch/tmp" REDUCE_CANDIDATE="$candidate" REDUCE_TAG="$tag"
      export REDUCE_EXPECT="$scratch/expect.json" REDUCE_SLOT=0
      """;

  private static final String QUOTED =
      """
      # The path as another shell must be given it.
      case $candidate in
        *[!A-Za-z0-9_@%+=:,./-]*)
          quoted=$(printf '%s\\n' "$candidate" | sed "s/'/'\\\\\\\\''/g; 1s/^/'/; \\$s/\\$/'/") ;;
        *) quoted=$candidate ;;
      esac

      """;

  private static final String USE_COPY =
      """
      if [ ! -e "$program" ]; then
        program=$scratch/oracle
        cp -- "$here/oracle" "$program" && chmod +x "$program" || exit 125
      fi

      """;

  private static final String USE_PATH =
      """
      [ -e "$program" ] || program=${program##*/}

      """;

  private static final String FRESH =
      """
      fresh_folder() {
        cd / && rm -rf -- "$scratch/work" "$TMPDIR" && mkdir -- "$scratch/work" "$TMPDIR" &&
          cd -- "$scratch/work" && cat -- "$here/$step" >"$candidate" || exit 125
      """;

  private static final String MIRROR =
      """
        # An empty folder was not enough for the test.
        for entry in "$origin"/* "$origin"/.[!.]*; do
          [ ! -e "$entry" ] || [ -e "./${entry##*/}" ] || ln -s -- "$entry" .
        done
      """;

  /** The variables that are about the machine or the person, and so are left as they are. */
  private static final Pattern LOCAL = Pattern.compile("PATH|LANG|LC_ALL|\\w+_VISIBLE_DEVICES");

  private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*");

  private final StringBuilder out = new StringBuilder(START);

  private ReproduceScript() {}

  static String of(ReportData dossier) throws IOException {
    return dossier.run.test().words().isEmpty()
        ? START + VERIFY
        : new ReproduceScript().write(dossier.run, dossier.baseline.fellBack());
  }

  private String write(Run run, boolean mirrors) throws IOException {
    RunHeader header = run.header();
    RunHeader.Test test = header.test();
    List<String> words = words(test.words());
    int program = test.words().indexOf(test.program().toString());
    String reference =
        test.reference().isEmpty() ? "" : String.join(" ", words(CommandWords.ofReference(test)));

    assign("step", run.best().file());
    assign("name", header.input().name());
    assign("tag", run.best().chainTag().label());
    if (mirrors) {
      assign("origin", header.directory().toString());
    }
    variables(header.environment());
    out.append(SCRATCH);
    out.append(
        run.best().expectation().isEmpty()
            ? "echo " + ShellWords.quote(Submission.NO_EXPECTATION)
            : "cat -- \"$here\"/" + ShellWords.quote(run.best().expectationFile()));
    out.append(" >\"$REDUCE_EXPECT\"\n\n");
    if (program >= 0) {
      words.set(program, "\"$program\"");
      assign("program", test.program().toString());
      out.append(holdsScript(run) ? USE_COPY : USE_PATH);
    }
    String command = String.join(" ", words);
    out.append(command.contains("$quoted") || !reference.isEmpty() ? QUOTED : "");
    out.append(FRESH).append(mirrors ? MIRROR : "").append("}\n\n");
    if (!reference.isEmpty()) {
      out.append("echo '== the reference' >&2\n");
      call(reference);
      out.append("echo \"== the reference ended with status $?; now the test\" >&2\n");
    }
    call(command);
    return out.toString();
  }

  private static List<String> words(List<String> words) {
    return CommandWords.of(words, ShellWords::quote, "\"$candidate\"", "\"$quoted\"");
  }

  private void call(String command) {
    out.append("fresh_folder\n").append(command).append(" <\"$REDUCE_CANDIDATE\"\n");
  }

  private void assign(String name, String value) {
    out.append(name).append('=').append(ShellWords.quote(value)).append('\n');
  }

  /** The run's variables apply unless the caller has set them. */
  private void variables(Map<String, String> environment) {
    for (Map.Entry<String, String> variable : environment.entrySet()) {
      String name = variable.getKey();
      if (NAME.matcher(name).matches() && !LOCAL.matcher(name).matches()) {
        out.append("[ -n \"${").append(name).append("+set}\" ] || export ");
        assign(name, variable.getValue());
      }
    }
  }

  /** A copy of a script runs on another machine; that of a binary may not. */
  private static boolean holdsScript(Run run) throws IOException {
    try (InputStream in = Files.newInputStream(run.folder().resolve(Run.ORACLE))) {
      return new String(in.readNBytes(512), ISO_8859_1).indexOf('\0') < 0;
    } catch (NoSuchFileException noCopy) {
      return false;
    }
  }
}
