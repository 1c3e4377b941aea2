package dev.irreduce.reducer.internal.ablate;

import static java.util.Objects.requireNonNull;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.diff.Comparison;
import dev.irreduce.reducer.internal.diff.Policy;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.Origins;
import dev.irreduce.reducer.internal.evidence.RunHeader;
import dev.irreduce.reducer.internal.io.Yaml;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A variant that is ready to run.
 *
 * @param base what it builds on; null for the baseline
 * @param tag the declared one, or the weaker one that its edits allow
 * @param warning why the declared tag is doubtful, or empty
 */
public record Variant(
    String id,
    @Nullable Variant base,
    Program program,
    String hypothesis,
    List<String> edits,
    Tag tag,
    String warning) {
  public static final String BASELINE = "baseline";

  /** The folder, inside the run folder, that holds each variant's IR. */
  public static final String FOLDER = "variants";

  public Path fileIn(Path run, RunHeader header) {
    return run.resolve(FOLDER).resolve(id + header.extension());
  }

  /** The weakest tag from the baseline to here. */
  public Tag chainTag() {
    return base == null ? tag : base.chainTag().weakest(tag);
  }

  /** The variants that lead to this one, itself included and the baseline left out. */
  public List<Variant> path() {
    return base == null ? List.of() : Stream.concat(base.path().stream(), Stream.of(this)).toList();
  }

  /**
   * Makes each variant of a manifest, after the baseline.
   *
   * @param files gives the IR that a field names
   * @throws ParseException if an edit cannot be made
   */
  public static List<Variant> all(
      Manifest manifest, Program baseline, Function<Yaml, Source> files) {
    Map<String, Variant> made = new LinkedHashMap<>();
    made.put(
        BASELINE,
        new Variant(
            BASELINE,
            null,
            baseline,
            "the baseline shows the failure",
            List.of(),
            Tag.PRESERVE,
            ""));
    for (Manifest.Entry entry : manifest.variants()) {
      Variant base = requireNonNull(made.get(entry.base()));
      made.put(
          entry.id(),
          entry
              .file()
              .map(file -> ofFile(entry, base, files.apply(file)))
              .orElseGet(() -> ofEdits(entry, base)));
    }
    return List.copyOf(made.values());
  }

  private static Variant ofFile(Manifest.Entry entry, Variant base, Source text) {
    Program program = Origins.carriedOver(base.program, text.text());
    boolean doubtful =
        entry.tag() == Tag.PRESERVE
            && program.faults().isEmpty()
            && !Comparison.of(base.program, program, Policy.of(List.of())).computesTheSame();
    return new Variant(
        entry.id(),
        base,
        program,
        entry.hypothesis(),
        entry.summary().isEmpty() ? List.of() : List.of(entry.summary()),
        entry.tag(),
        doubtful
            ? "it is tagged preserve, but its file computes something else than "
                + base.id
                + " as far as the text shows"
            : "");
  }

  private static Variant ofEdits(Manifest.Entry entry, Variant base) {
    EditScript script = new EditScript(base.program);
    entry.edits().forEach(script::apply);
    Edit weakest = script.made().stream().max(Comparator.comparing(Edit::tag)).orElseThrow();
    Tag tag = entry.tag().weakest(weakest.tag());
    return new Variant(
        entry.id(),
        base,
        script.program(),
        entry.hypothesis(),
        script.made().stream().map(edit -> Source.decode(edit.hypothesis())).toList(),
        tag,
        tag == entry.tag()
            ? ""
            : "it is tagged "
                + entry.tag().label()
                + ", but '"
                + Source.decode(weakest.hypothesis())
                + "' is a "
                + tag.label()
                + " edit, so it counts as "
                + tag.label());
  }
}
