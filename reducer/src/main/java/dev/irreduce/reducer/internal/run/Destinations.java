package dev.irreduce.reducer.internal.run;

import static java.util.Objects.requireNonNull;

import dev.irreduce.reducer.InputException;
import dev.irreduce.reducer.internal.evidence.RecordedVariables;
import dev.irreduce.reducer.internal.evidence.RunFolder;
import dev.irreduce.reducer.internal.evidence.RunHeader;
import dev.irreduce.reducer.internal.evidence.UnbegunFolder;
import dev.irreduce.reducer.internal.input.Input;
import dev.irreduce.reducer.internal.io.DurableFiles;
import dev.irreduce.reducer.internal.io.Hashes;
import dev.irreduce.reducer.internal.io.InputErrors;
import dev.irreduce.reducer.internal.io.Release;
import dev.irreduce.reducer.internal.spec.StoredSpec;
import dev.irreduce.reducer.internal.spec.TestSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses where a new run's result and run folder go, and writes down what it starts with. */
final class Destinations {
  private Destinations() {}

  static void checkOutput(OracleProvider provider, Path output) throws IOException {
    DurableFiles.requireSpares(
        output,
        Stream.concat(provider.input().file().stream(), provider.program().stream()).toList());
    InputErrors.require(
        !Files.isDirectory(output), output + ": is a folder; choose another with --output");
    InputErrors.require(
        Files.isDirectory(requireNonNull(output.toAbsolutePath().getParent())),
        output + ": its folder does not exist; choose another with --output");
  }

  /** A folder for a run that always starts afresh: the named one, or the first that is free. */
  static Path newFolder(@Nullable Path named, String name) throws IOException {
    Path folder = named;
    for (int number = 1; folder == null || !UnbegunFolder.isFree(folder); number++) {
      InputErrors.require(
          named == null,
          named
              + ": is not an empty folder, and a run is never overwritten; choose another with"
              + " --run-dir");
      folder = numbered(name, number);
    }
    return folder;
  }

  private static Path numbered(String name, int number) {
    return Path.of(name + (number == 1 ? "" : "." + number) + ".reduce");
  }

  /**
   * Opens the folder of an earlier run of the same command line, input and test. If there is none,
   * starts a run in the folder that was named, or in the first free one of {@code FILE.reduce},
   * {@code FILE.2.reduce} and so on.
   */
  static RunFolder runFolder(Driver driver, Path output) throws IOException, InterruptedException {
    Path named = driver.spec.outputs().runDir();
    RunHeader header = header(driver, output);
    long disk = driver.spec.capacity().maxDisk();
    String name = driver.provider.input().source().name();
    String passedOver = "";
    for (int number = 1; ; number++) {
      Path folder = named != null ? named : numbered(name, number);
      Optional<String> difference = difference(folder, header);
      if (difference.isEmpty()) {
        return RunFolder.open(folder, output, disk);
      }
      if (UnbegunFolder.isFree(folder)) {
        if (!passedOver.isEmpty()) {
          driver.job.notices.note(passedOver + ", so a new run starts in " + folder);
        }
        return RunFolder.create(folder, header, driver.program.source().bytes(), disk);
      }
      passedOver = folder + ": " + difference.orElseThrow();
      InputErrors.require(
          named == null,
          passedOver + ", and a run is never overwritten; choose another folder with --run-dir");
    }
  }

  /** The {@code run.json} of a new run. */
  static RunHeader header(Driver driver, Path output) throws IOException, InterruptedException {
    OracleProvider provider = driver.provider;
    Input input = provider.input();
    Invocation invocation = driver.job.invocation;
    TestSpec test = driver.spec.test();
    Path runDir = driver.spec.outputs().runDir();
    Map<String, String> versions =
        new HashMap<>(Map.of("reduce", Release.version(), "java", Runtime.version().toString()));
    versions.putAll(provider.versions());
    return new RunHeader(
        Instant.now(),
        new RunHeader.Subject(
            input.fileName(),
            Hashes.of(input.source().bytes()),
            input.file().map(Path::toAbsolutePath),
            input.file().isPresent() ? ResumeChecks.hashOf(input.file().orElseThrow()) : ""),
        driver.describe(),
        Optional.of(StoredSpec.of(driver.spec)),
        invocation.arguments(),
        test.site().directory().toAbsolutePath(),
        // A result that lies in the run folder moves with it.
        runDir != null && runDir.equals(output.getParent())
            ? requireNonNull(output.getFileName())
            : output.toAbsolutePath(),
        // Runs of every release are matched by this hash, so what goes into it must not change.
        Hashes.of(
            invocation.options()
                + test.kind().commandLine().orElse(List.of())
                + provider.pipeline().isPresent()),
        System.getProperty("os.name") + " " + System.getProperty("os.arch"),
        versions,
        RecordedVariables.of(System.getenv()),
        Optional.empty());
  }

  private static Optional<String> difference(Path folder, RunHeader header) throws IOException {
    if (header.arguments().isEmpty()) {
      // Without a command line, nothing tells whether the passes and the oracle are the earlier
      // run's.
      return Optional.of("is not an empty folder");
    }
    try {
      return ResumeChecks.between(RunHeader.read(folder), header)
          .map(change -> change + " since that run");
    } catch (InputException noRun) {
      return Optional.of("is not an empty folder");
    }
  }
}
