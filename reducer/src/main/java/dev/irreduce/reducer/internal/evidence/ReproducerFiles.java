package dev.irreduce.reducer.internal.evidence;

import dev.irreduce.reducer.internal.io.DurableFiles;
import dev.irreduce.reducer.internal.io.Hashes;
import dev.irreduce.reducer.internal.io.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Checks the files outside the chain of steps that people are given as the reproducer. The copy of
 * the test and the failing and passing programs are checked against the run's records. {@code
 * reduce report} may write the other files again, so their hashes are in a file that it writes too.
 */
public final class ReproducerFiles {
  public static final String SCRIPT = "reproduce.sh";
  public static final String LIT_TEST = "test.mlir";
  private static final String HASHES = "reproducer.json";

  private ReproducerFiles() {}

  /** What {@code reproducer.json} holds: a hash for each file's name. */
  private record Listing(Map<String, String> sha256) {}

  /** Records the hashes of the script and the lit test among the files that were just written. */
  public static void record(Path folder, Map<String, byte[]> written) throws IOException {
    Map<String, String> hashes = new TreeMap<>();
    written.forEach(
        (name, bytes) -> {
          if (name.equals(SCRIPT) || name.equals(LIT_TEST)) {
            hashes.put(name, Hashes.of(bytes));
          }
        });
    if (!hashes.isEmpty()) {
      if (Files.exists(folder.resolve(Run.ORACLE))) {
        hashes.put(Run.ORACLE, RunHeader.read(folder).test().hash());
      }
      DurableFiles.replaceUnsynced(folder.resolve(HASHES), Json.pretty(new Listing(hashes)));
    }
  }

  /** Says which file is not as it was written, if one is not. */
  static Optional<String> fault(Run run) throws IOException {
    Path folder = run.folder();
    RunHeader header = run.header();
    Map<String, String> hashes = new TreeMap<>();
    if (Files.exists(folder.resolve(HASHES))) {
      hashes.putAll(Json.read(folder.resolve(HASHES), Listing.class).sha256());
      hashes.keySet().retainAll(List.of(SCRIPT, LIT_TEST, Run.ORACLE));
    } else if (header.spec().isPresent() && Files.exists(folder.resolve(SCRIPT))) {
      return Optional.of(
          HASHES + " is missing; 'reduce report' writes it and " + SCRIPT + " again");
    }
    if (Files.exists(folder.resolve(Run.ORACLE))) {
      hashes.put(Run.ORACLE, header.test().hash());
    }
    run.conclusion()
        .filter(end -> end.passingCall().isPresent())
        .ifPresent(
            end -> {
              hashes.put(Conclusion.failingFile(header), run.best().result());
              end.passingHash().ifPresent(hash -> hashes.put(Conclusion.passingFile(header), hash));
            });
    Conditions.of(run)
        .ifPresent(
            found -> found.variants().forEach(each -> hashes.put(each.file(), each.sha256())));
    for (Map.Entry<String, String> file : hashes.entrySet()) {
      String fault = Chain.fileFault(folder, file.getKey(), file.getValue(), false);
      if (!fault.isEmpty()) {
        return Optional.of("the reproducer was altered: " + fault);
      }
    }
    return Optional.empty();
  }
}
