package dev.irreduce.reducer.internal.ablate;

import static java.util.Objects.requireNonNull;

import dev.irreduce.oracles.Signal;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.input.Input;
import dev.irreduce.reducer.internal.io.Yaml;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A manifest with the file that it was read from. It turns the manifest's paths and commands into
 * those of a reduction.
 *
 * @param passesArgument whether a command that does not name the candidate gets its path at the end
 */
public record ManifestFile(Path file, Source text, Manifest manifest, boolean passesArgument) {
  /**
   * The variables that a harness reads. Calibration tags the baseline observe, so BY_TAG tells the
   * harness to check it in full.
   */
  private static final String VARIABLES =
      "export ABLATION_TTGIR=\"$REDUCE_CANDIDATE\" ABLATION_ORACLE=%s TRITON_ALWAYS_COMPILE=1\n";

  private static final String BY_TAG = "\"$(echo \"$REDUCE_TAG\" | sed s/observe/preserve/)\"";

  public static ManifestFile read(Path file, Consumer<String> notes) {
    Source text = Input.readText(file, notes);
    return new ManifestFile(file, text, Manifest.read(text), true);
  }

  public Path folder() {
    return requireNonNull(file.toAbsolutePath().getParent());
  }

  /** The same test without the candidate's path at its end, if that was put there. */
  public Optional<ManifestFile> withoutArgument() {
    return Optional.of(new ManifestFile(file, text, manifest, false))
        .filter(
            other ->
                !manifest.command().isEmpty()
                    && !other
                        .shell(manifest.command(), "", "")
                        .equals(shell(manifest.command(), "", "")));
  }

  /** The command line of {@code reduce} that the baseline stands for. */
  public List<String> arguments() {
    List<String> words = new ArrayList<>(List.of(path(manifest.file()).toString()));
    signal()
        .filter(
            named -> manifest.options().stream().noneMatch(option -> option.startsWith("--signal")))
        .ifPresent(named -> words.add("--signal=" + named.label()));
    words.addAll(manifest.options());
    if (!manifest.command().isEmpty()) {
      words.add("--");
      words.addAll(command());
    } else if (manifest.options().stream()
        .noneMatch(
            option ->
                option.matches("--(oracle|plugin-oracle|triton-compile|triton-harness)(=.*)?"))) {
      words.add("--triton-compile=" + manifest.arch());
    }
    return List.copyOf(words);
  }

  /** The signal that the test must be told of. Calibration recognises all others by itself. */
  public Optional<Signal> signal() {
    String label = manifest.signal().toLowerCase(Locale.ROOT).replaceAll("[ _]", "-");
    return Stream.of(Signal.HANG, Signal.WRONG_RESULT)
        .filter(each -> each.label().equals(label))
        .findFirst();
  }

  /** The words that run the baseline's command. */
  public List<String> command() {
    return shell(manifest.command(), "", BY_TAG);
  }

  /** The words of a variant's own test; none if it is the baseline's. */
  public List<String> commandOf(Variant variant) {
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

  public Path path(Yaml field) {
    Path path = folder().resolve(field.text());
    if (!Files.isRegularFile(path)) {
      throw field.error("there is no file " + path);
    }
    return path;
  }

  /** The variants' own files. */
  public List<Path> files() {
    return manifest.variants().stream()
        .flatMap(entry -> entry.file().stream())
        .map(this::path)
        .toList();
  }
}
