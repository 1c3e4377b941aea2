package dev.irreduce.reducer.internal.run;

import static java.util.Objects.requireNonNull;

import dev.irreduce.reducer.InputException;
import dev.irreduce.reducer.internal.evidence.FolderLock;
import dev.irreduce.reducer.internal.evidence.RunFolder;
import dev.irreduce.reducer.internal.evidence.RunHeader;
import dev.irreduce.reducer.internal.io.DurableFiles;
import dev.irreduce.reducer.internal.io.InputErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a new command's result and evidence go. */
final class Destinations {
  private Destinations() {}

  static void checkOutput(Session session, Path output) throws IOException {
    DurableFiles.requireSpares(
        output,
        Stream.concat(session.rig.input().file().stream(), session.rig.program().stream())
            .toList());
    InputErrors.require(
        !Files.isDirectory(output), output + ": is a folder; choose another with --output");
    InputErrors.require(
        Files.isDirectory(requireNonNull(output.toAbsolutePath().getParent())),
        output + ": its folder does not exist; choose another with --output");
  }

  /** A folder for a run that is never resumed by its command: the named one, or the first free. */
  static Path newFolder(@Nullable Path named, String name) throws IOException {
    Path folder = named;
    for (int number = 1; folder == null || !FolderLock.isFree(folder); number++) {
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
   * The run of the same request, or else a new one: in the folder that was named, or the first of
   * {@code FILE.reduce}, {@code FILE.2.reduce}, ... that holds no other.
   */
  static RunFolder runFolder(Session session, Path output)
      throws IOException, InterruptedException {
    Path named = session.job.settings.evidence;
    RunHeader header = session.header(output);
    long disk = session.job.settings.maxDisk;
    String name = session.rig.input().source().name();
    String passedOver = "";
    for (int number = 1; ; number++) {
      Path folder = named != null ? named : numbered(name, number);
      Optional<String> difference = difference(folder, header);
      if (difference.isEmpty()) {
        return RunFolder.open(folder, output, disk);
      }
      if (FolderLock.isFree(folder)) {
        if (!passedOver.isEmpty()) {
          session.job.notices.note(passedOver + ", so a new run starts in " + folder);
        }
        return RunFolder.create(folder, header, session.program.source().bytes(), disk);
      }
      passedOver = folder + ": " + difference.orElseThrow();
      InputErrors.require(
          named == null,
          passedOver + ", and a run is never overwritten; choose another folder with --run-dir");
    }
  }

  private static Optional<String> difference(Path folder, RunHeader header) throws IOException {
    if (header.arguments().isEmpty()) {
      // Nothing tells whether a program's oracle and passes are still those of the earlier run.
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
