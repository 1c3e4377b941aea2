package dev.irreduce.reducer;

import dev.irreduce.oracles.internal.process.ShellWords;
import dev.irreduce.parser.ParseException;
import dev.irreduce.reducer.internal.ablate.ManifestFile;
import dev.irreduce.reducer.internal.ablate.Suggestions;
import dev.irreduce.reducer.internal.input.Input;
import dev.irreduce.reducer.internal.io.InputErrors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A baseline and the variants that a person wants tried, for {@link Reducer#ablate}. */
public final class Manifest {
  final ManifestFile file;

  private Manifest(ManifestFile file) {
    this.file = file;
  }

  /**
   * Reads a manifest that was written for this or an earlier release.
   *
   * @throws ParseException if it is malformed
   */
  public static Manifest read(Path file, Loader loader) {
    return new Manifest(ManifestFile.read(file, loader.settings.notes()));
  }

  /**
   * The text of a first manifest, with a variant for each concept in a file of IR.
   *
   * @param folder where the manifest will lie
   * @param command the test; may be empty
   */
  public static String suggest(Path ir, Loader loader, Path folder, List<String> command)
      throws IOException, InterruptedException {
    Path fromThere =
        folder.toAbsolutePath().normalize().relativize(ir.toAbsolutePath().normalize());
    return Suggestions.of(
        loader.settings.parse(Input.read(ir)), fromThere.toString(), ShellWords.join(command));
  }

  /**
   * The baseline's own test, for {@link Reducer#using(ExternalOracle)}.
   *
   * @throws InputException if the baseline has {@code options}, which only the command line reads
   * @since 0.2.0
   */
  public ExternalOracle test() {
    InputErrors.require(
        file.manifest().options().isEmpty(),
        file.file()
            + ": only 'reduce ablate' reads the baseline's 'options'; remove them, and set them on"
            + " the ExternalOracle or the Reducer");
    ExternalOracle test =
        (file.manifest().command().isEmpty()
                ? ExternalOracle.tritonCompile(file.manifest().arch(), List.of())
                : ExternalOracle.command(file.command()))
            .withDirectory(folder());
    return file.signal().map(test::withSignal).orElse(test);
  }

  /** The folder against which its paths are read. */
  public Path folder() {
    return file.folder();
  }

  /**
   * The baseline with its test and options, as a command line of {@code reduce} in {@link #folder}.
   */
  public List<String> arguments() {
    return file.arguments();
  }

  /**
   * The same manifest, with a test that does not get the candidate's path as its last argument;
   * empty if it does not get that anyway. A test that finds the candidate through its variables may
   * refuse an argument.
   */
  public Optional<Manifest> withoutArgument() {
    return file.withoutArgument().map(Manifest::new);
  }
}
