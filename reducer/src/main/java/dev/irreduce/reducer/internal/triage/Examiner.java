package dev.irreduce.reducer.internal.triage;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.sandbox.SandboxPool;
import dev.irreduce.parser.ParseException;
import dev.irreduce.reducer.InputException;
import dev.irreduce.reducer.internal.input.Input;
import dev.irreduce.reducer.internal.io.Hashes;
import dev.irreduce.reducer.internal.io.InputErrors;
import dev.irreduce.reducer.internal.run.Job;
import dev.irreduce.reducer.internal.spec.RunSpec;
import dev.irreduce.reducer.internal.spec.TestSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Finds out what the test does on a file. Several threads may use it. */
final class Examiner {
  /** A larger file would hold up all the others. */
  private static final long MOST_BYTES = 256L << 20;

  final Job job;
  final SandboxPool pool;
  final CallCache cache;
  final ToolStamps stamps;
  final Patience patience;

  /** One for each probe, so that threads which need the same one run it once. */
  private final Map<String, Object> locks = new ConcurrentHashMap<>();

  Examiner(Job job, SandboxPool pool, CallCache cache) {
    this.job = job;
    this.pool = pool;
    this.cache = cache;
    stamps = new ToolStamps(job.spec.test().site().directory());
    patience = new Patience(job.spec.test().limits().timeout());
  }

  /** The settings that decide what a file does, as text. */
  String describe(TestSpec test) {
    return List.of(
            test.kind(),
            test.criteria(),
            test.conditions(),
            test.reference(),
            test.targets(),
            job.spec.controls().mustPass())
        .toString();
  }

  Object lockFor(String probe) {
    return locks.computeIfAbsent(probe, any -> new Object());
  }

  /** A job for one file of so many bytes. None of its calls may hold up the triage for good. */
  Job jobFor(RunSpec spec, long bytes) {
    return job.part(spec, pool, patience.forAFile(bytes));
  }

  /** A file's IR and its test. */
  Job.Prepared prepare(Path file) throws IOException, InterruptedException {
    return jobFor(job.spec, file.toFile().length())
        .prepare(new Input(Input.read(file), Optional.of(file)));
  }

  /**
   * Examines a file, unless one of its {@link Finding#identity} is known. Whatever is wrong with
   * the file ends up in the result.
   */
  Finding examine(Path file, Map<String, Finding> known, int attempt)
      throws IOException, InterruptedException {
    String hash = "";
    long bytes = file.toFile().length();
    Sighting sighting;
    try {
      InputErrors.require(
          Files.isRegularFile(file) && Files.isReadable(file), "is not a file that can be read");
      InputErrors.require(
          bytes <= MOST_BYTES, "is over the limit of 256 MiB for a triage; reduce it by itself");
      hash = hashOf(file);
      Finding same = known.get(Finding.identityOf(file.toString(), hash));
      sighting = same != null ? same.sighting() : sight(prepare(file), attempt);
    } catch (InputException | ParseException | InvalidPathException unusable) {
      String reason = String.valueOf(unusable.getMessage()).replace(file + ": ", "");
      sighting = Sighting.noBug(Sighting.Kind.UNTESTED, reason, 0);
    } catch (OutOfMemoryError tooLarge) {
      sighting = Sighting.noBug(Sighting.Kind.UNTESTED, "needs more memory than reduce has", 0);
    }
    patience.saw(sighting);
    return new Finding(file.toString(), Finding.placeOf(file), hash, bytes, sighting);
  }

  private static String hashOf(Path file) {
    try {
      return Hashes.of(file);
    } catch (IOException e) {
      throw new InputException(e);
    }
  }

  /** Runs a test on a text. Another {@code attempt} runs it again, and not from the cache. */
  Sighting sight(Job.Prepared subject, int attempt) throws IOException, InterruptedException {
    String test = describe(subject.test()) + stamps.of(ToolStamps.programsOf(subject.test()));
    String text =
        subject.input().fileName() + Hashes.of(subject.input().source().bytes()) + attempt;
    try {
      return cache.answer(
          test + text, Sighting.class, () -> Examination.of(this, subject, test, text));
    } catch (OracleException | InputException broken) {
      return Sighting.noBug(Sighting.Kind.UNTESTED, String.valueOf(broken.getMessage()), 0);
    }
  }
}
