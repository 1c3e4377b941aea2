package dev.irreduce.reducer.internal.cli;

import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.TestCommand;
import dev.irreduce.parser.Source;
import dev.irreduce.reducer.internal.ablate.Manifest;
import dev.irreduce.reducer.internal.ablate.Variant;
import dev.irreduce.reducer.internal.yaml.Yaml;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A manifest's test and files as a reduction takes them, so that its run can be resumed and
 * verified.
 */
final class ManifestTest {
  /** Calibration runs the baseline as a probe, but a harness must check it in full. */
  private static final String VARIABLES =
      "export ABLATION_TTGIR=\"$REDUCE_CANDIDATE\" ABLATION_ORACLE=%s TRITON_ALWAYS_COMPILE=1\n";

  private static final String BY_TAG = "\"$(echo \"$REDUCE_TAG\" | sed s/observe/preserve/)\"";

  private final Manifest manifest;
  private final Path folder;
  private final FactsOptions facts;
  private final boolean passesArgument;

  ManifestTest(Manifest manifest, Path folder, FactsOptions facts) {
    this(manifest, folder, facts, true);
  }

  private ManifestTest(Manifest manifest, Path folder, FactsOptions facts, boolean passesArgument) {
    this.manifest = manifest;
    this.folder = folder;
    this.facts = facts;
    this.passesArgument = passesArgument;
  }

  /** The same test without the candidate's path at its end, if that was put there. */
  Optional<ManifestTest> withoutArgument() {
    ManifestTest other = new ManifestTest(manifest, folder, facts, false);
    return Optional.of(other)
        .filter(
            test ->
                !manifest.command().isEmpty()
                    && !other
                        .shell(manifest.command(), "", "")
                        .equals(shell(manifest.command(), "", "")));
  }

  Request request(Console console) {
    List<String> words = new ArrayList<>(List.of(path(manifest.file()).toString()));
    String signal = manifest.signal().toLowerCase(Locale.ROOT).replaceAll("[ _]", "-");
    // Calibration recognises every other signal by itself.
    if (signal.matches("hang|wrong-result")
        && manifest.options().stream().noneMatch(option -> option.startsWith("--signal"))) {
      words.add("--signal=" + signal);
    }
    words.addAll(facts.words());
    words.addAll(manifest.options());
    if (!manifest.command().isEmpty()) {
      words.add("--");
      words.addAll(shell(manifest.command(), "", BY_TAG));
    } else if (manifest.options().stream()
        .noneMatch(option -> option.matches("--(oracle|triton-compile|triton-harness)(=.*)?"))) {
      words.add("--triton-compile=" + manifest.arch());
    }
    Request request = Request.parse(words, folder, console);
    request.validate();
    return request;
  }

  /** The words of a variant's own test; none if it is the baseline's. */
  List<String> commandOf(Variant variant) {
    Manifest.Entry entry =
        manifest.variants().stream()
            .filter(each -> each.id().equals(variant.id()))
            .findFirst()
            .orElseThrow();
    boolean observes = variant.chainTag() == Tag.OBSERVE;
    String line = entry.command().isEmpty() && observes ? manifest.command() : entry.command();
    return line.isEmpty()
        ? List.of()
        : shell(line, entry.file().map(Yaml::text).orElse(""), observes ? "observe" : BY_TAG);
  }

  /** In a command, the baseline's path and the variant's own stand for the candidate. */
  private List<String> shell(String line, String ownFile, String tag) {
    String code = line;
    for (String path : List.of(manifest.file().text(), ownFile)) {
      if (!path.isEmpty()) {
        code =
            code.replaceAll(
                "(?<![\\w./-])(['\"]?)(\\./)?" + Pattern.quote(path) + "\\1(?![\\w./-])",
                TestCommand.PLACEHOLDER);
      }
    }
    boolean findsIt =
        code.contains(TestCommand.PLACEHOLDER)
            || code.matches("(?s).*(ABLATION_TTGIR|REDUCE_CANDIDATE).*");
    return List.of(
        "sh",
        "-c",
        VARIABLES.formatted(tag)
            + code
            + (findsIt || !passesArgument ? "" : " " + TestCommand.PLACEHOLDER));
  }

  Path path(Yaml field) {
    Path path = folder.resolve(field.text());
    if (!Files.isRegularFile(path)) {
      throw field.error("there is no file " + path);
    }
    return path;
  }

  /** The variants' own files. */
  List<Path> files() {
    return manifest.variants().stream()
        .flatMap(entry -> entry.file().stream())
        .map(this::path)
        .toList();
  }

  Source read(Yaml field, Intake intake) {
    try {
      return intake.accept(Input.read(path(field))).source();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      throw new Failure(Failure.INTERRUPTED, "interrupted");
    }
  }
}
