package dev.irreduce.reducer.internal.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.io.InputErrors;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which part of a dump log is wanted: by a pass's name, a section's number, or {@code failed}. */
public record SectionChoice(@Nullable String before, @Nullable String after) {
  public static final SectionChoice NONE = new SectionChoice(null, null);

  /** The section that holds the chosen IR; empty if no choice was made. */
  public Optional<DumpLog.Section> choose(DumpLog log, String file) {
    InputErrors.require(
        before == null || after == null, "give either --before or --after, not both");
    if (before == null && after == null) {
      return Optional.empty();
    }
    DumpLog.Section pass = pass(log, file);
    if ("failed".equals(before) && !pass.before() && !pass.failed()) {
      return Optional.of(pass);
    }
    Optional<DumpLog.Section> section = log.around(pass, before != null);
    InputErrors.require(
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

  /** The chosen IR of a file, or all of it if there is no choice. */
  public Source from(Source file) {
    if (equals(NONE)) {
      return file;
    }
    DumpLog log = new DumpLog(file);
    return log.ir(choose(log, file.name()).orElseThrow());
  }

  /** The flag of the pass that comes after the chosen IR, if that is known. */
  public String passOf(DumpLog log) {
    return before == null
        ? ""
        : before.equals("failed")
            ? log.failure().map(DumpLog.Failure::flag).orElse("")
            : pass(log, "").flag();
  }

  private DumpLog.Section pass(DumpLog log, String file) {
    String word = before != null ? before : requireNonNull(after);
    InputErrors.require(!log.sections().isEmpty(), file + ": has no 'IR Dump' headers");
    List<DumpLog.Section> all =
        word.equals("failed") ? log.trouble().stream().toList() : log.called(word);
    // A log with dumps on both sides has two sections for one run of a pass.
    List<DumpLog.Section> direct =
        all.stream().filter(section -> section.before() == (before != null)).toList();
    List<DumpLog.Section> found = direct.isEmpty() ? all : direct;
    InputErrors.require(
        !found.isEmpty(),
        file
            + (word.equals("failed")
                ? ": no pass failed in this log"
                : ": has no section '" + word + "'; 'reduce dump' lists them"));
    InputErrors.require(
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
