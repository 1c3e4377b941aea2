package dev.irreduce.reducer.internal.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.irreduce.reducer.internal.pipeline.DumpLog;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that pick a part of a dump log. */
final class SectionOptions {
  @Option(
      names = "--before",
      paramLabel = "PASS",
      description =
          "Of a dump log, the IR before this pass: a name, a section's number, or 'failed'.")
  @Nullable String before;

  @Option(names = "--after", paramLabel = "PASS", description = "Likewise, the IR after it.")
  @Nullable String after;

  /** The section that holds the IR asked for, if any was. */
  Optional<DumpLog.Section> choose(DumpLog log, String file) {
    Failure.require(before == null || after == null, "give either --before or --after, not both");
    if (before == null && after == null) {
      return Optional.empty();
    }
    DumpLog.Section pass = pass(log, file);
    if ("failed".equals(before) && !pass.before() && !pass.failed()) {
      return Optional.of(pass);
    }
    Optional<DumpLog.Section> section = log.around(pass, before != null);
    Failure.require(
        section.isPresent(),
        file
            + ": the IR "
            + (before != null ? "before " : "after ")
            + pass.pass()
            + " is not in this log; make one with --mlir-print-ir-"
            + (before != null ? "before" : "after")
            + "-all --mlir-print-ir-module-scope --mlir-disable-threading");
    return section;
  }

  /** The flag of the pass that comes after the chosen IR, if that is known. */
  String passOf(DumpLog log) {
    return before == null
        ? ""
        : before.equals("failed")
            ? log.failure().map(DumpLog.Failure::flag).orElse("")
            : pass(log, "").flag();
  }

  private DumpLog.Section pass(DumpLog log, String file) {
    String word = before != null ? before : requireNonNull(after);
    Failure.require(!log.sections().isEmpty(), file + ": has no 'IR Dump' headers");
    List<DumpLog.Section> all =
        word.equals("failed") ? log.trouble().stream().toList() : log.called(word);
    // A log with dumps on both sides has two sections for one run of a pass.
    List<DumpLog.Section> direct =
        all.stream().filter(section -> section.before() == (before != null)).toList();
    List<DumpLog.Section> found = direct.isEmpty() ? all : direct;
    Failure.require(
        !found.isEmpty(),
        file
            + (word.equals("failed")
                ? ": no pass failed in this log"
                : ": has no section '" + word + "'; 'reduce dump' lists them"));
    Failure.require(
        found.size() == 1,
        file
            + ": "
            + word
            + " ran several times; pick a section by its number: "
            + found.stream()
                .map(section -> Integer.toString(section.number()))
                .collect(joining(", ")));
    return found.get(0);
  }
}
