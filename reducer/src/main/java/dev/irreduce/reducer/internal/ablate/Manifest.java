package dev.irreduce.reducer.internal.ablate;

import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.io.Yaml;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A baseline and its variants, as docs/ablations.md describes them.
 *
 * @param file the baseline's IR, as the manifest spells its path
 * @param command a line of shell; empty if the options or the architecture give the test
 * @param options further options of {@code reduce}
 */
public record Manifest(
    Yaml file,
    String command,
    String signal,
    String arch,
    List<String> options,
    List<Entry> variants) {
  private static final Pattern ID = Pattern.compile("\\w[\\w.+-]{0,99}");

  /** What became of a variant. */
  public enum Result {
    PENDING,
    SURVIVES,
    GONE,
    CHANGED,
    INVALID_IR,
    INCONCLUSIVE;

    public static Result of(Verdict verdict) {
      return switch (verdict) {
        case SURVIVES, WEAKENS -> SURVIVES;
        case DISAPPEARS -> GONE;
        case CHANGES, TIMEOUT -> CHANGED;
        case INVALID -> INVALID_IR;
        case INCONCLUSIVE -> INCONCLUSIVE;
      };
    }

    public String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /**
   * A variant as it is written.
   *
   * @param base the earlier variant that it builds on, or empty for the baseline
   * @param command its own test, or empty
   * @param recorded what the manifest says became of it
   */
  public record Entry(
      Yaml place,
      String id,
      String base,
      String hypothesis,
      String summary,
      Tag tag,
      Optional<Yaml> file,
      List<Yaml> edits,
      String command,
      Result recorded) {}

  /** Reads a manifest, or throws a {@link ParseException}. */
  public static Manifest read(Source source) {
    Yaml root = Yaml.parse(source).withKeys("baseline", "variants");
    Yaml baseline =
        root.get("baseline")
            .withKeys("ttgir", "file", "command", "target_signal", "arch", "options", "notes");
    List<Entry> variants = new ArrayList<>();
    root.itemsOf("variants").forEach(variant -> variants.add(entry(variant, variants)));
    Manifest manifest =
        new Manifest(
            baseline.find("file").orElseGet(() -> baseline.get("ttgir")),
            baseline.textOf("command"),
            baseline.textOf("target_signal"),
            baseline.textOf("arch"),
            baseline.itemsOf("options").stream().map(Yaml::text).toList(),
            List.copyOf(variants));
    if (manifest.command.isEmpty() && manifest.arch.isEmpty() && manifest.options.isEmpty()) {
      throw baseline.error(
          "the baseline needs a 'command', or an 'arch' for Triton to compile it for");
    }
    return manifest;
  }

  private static Entry entry(Yaml variant, List<Entry> earlier) {
    variant.withKeys(
        "id",
        "base",
        "ttgir",
        "file",
        "edits",
        "hypothesis",
        "edit_summary",
        "oracle_mode",
        "expected_behavior",
        "run_command",
        "result",
        "notes");
    Yaml id = variant.get("id");
    List<String> known =
        Stream.concat(Stream.of(Variant.BASELINE), earlier.stream().map(Entry::id)).toList();
    if (!ID.matcher(id.text()).matches()) {
      throw id.error("an id names a file, so it may have only letters, digits and _ . + -");
    }
    if (known.stream().anyMatch(id.text()::equalsIgnoreCase)) {
      throw id.error("the id '" + id.text() + "' is taken");
    }
    String base = variant.find("base").map(Yaml::text).orElse(Variant.BASELINE);
    if (!known.contains(base)) {
      throw variant.get("base").error("no earlier variant has the id '" + base + "'");
    }
    Optional<Yaml> file = variant.find("file").or(() -> variant.find("ttgir"));
    List<Yaml> edits = variant.itemsOf("edits");
    if (file.isPresent() == !edits.isEmpty()) {
      throw id.error("a variant needs either its own file in 'ttgir', or 'edits'");
    }
    return new Entry(
        id,
        id.text(),
        base,
        variant.get("hypothesis").text().strip(),
        variant.textOf("edit_summary"),
        variant.get("oracle_mode").choice(EnumSet.allOf(Tag.class)),
        file,
        edits,
        variant.textOf("run_command"),
        variant
            .find("result")
            .map(result -> result.choice(EnumSet.allOf(Result.class)))
            .orElse(Result.PENDING));
  }
}
