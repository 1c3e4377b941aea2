package dev.irreduce.oracles.internal.sandbox;

import dev.irreduce.oracles.internal.process.Containment;
import dev.irreduce.oracles.internal.process.Execution;
import dev.irreduce.oracles.internal.process.Janitor;
import dev.irreduce.oracles.internal.process.Launch;
import dev.irreduce.oracles.internal.process.Remote;
import dev.irreduce.oracles.internal.process.Runner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * Runs commands on candidates, each in a fresh folder that is deleted afterwards. It is a cheap
 * view of a {@link SandboxPool}, in which the folders and slots live, and its settings never
 * change.
 */
public final class Sandbox implements AutoCloseable {
  private static final int OUTPUT_LIMIT = 4 << 20;

  private final Lease lease;
  private final String fileName;
  private final Recording recording;

  /**
   * One run's use of a pool.
   *
   * @param folder holds the files that last longer than a call
   */
  private record Lease(
      SandboxPool pool,
      boolean ownsPool,
      SandboxOptions options,
      Path folder,
      Containment containment,
      @Nullable Remote remote,
      AtomicInteger calls) {}

  private Sandbox(Lease lease, String fileName, Recording recording) {
    this.lease = lease;
    this.fileName = fileName;
    this.recording = recording;
  }

  /** Opens a sandbox with a pool of its own, for candidates whose files have the given name. */
  public static Sandbox open(SandboxOptions options, String fileName)
      throws IOException, InterruptedException {
    return open(options, fileName, null);
  }

  /** Opens a sandbox. A shared pool replaces the scratch folder and the slots of the options. */
  public static Sandbox open(SandboxOptions options, String fileName, @Nullable SandboxPool shared)
      throws IOException, InterruptedException {
    SandboxPool pool =
        shared != null ? shared : new SandboxPool(options.scratch(), options.slots());
    try {
      Remote remote =
          options.launcher().isEmpty()
              ? null
              : new Remote(options.launcher().orElseThrow(), options.directory().toAbsolutePath());
      Containment containment = pool.containment(options.namespace());
      Path folder = Files.createDirectory(pool.nextFolder());
      Lease lease =
          new Lease(
              pool, shared == null, options, folder, containment, remote, new AtomicInteger());
      return new Sandbox(lease, fileName, Recording.none());
    } catch (IOException | InterruptedException e) {
      if (shared == null) {
        pool.close();
      }
      throw e;
    }
  }

  /** The same sandbox, with another name for each candidate's file. */
  public Sandbox naming(String otherName) {
    return new Sandbox(lease, otherName, recording);
  }

  /** Whether calibration may pin a reason, which depends on the release that began the run. */
  public boolean pinsReasons() {
    return recording.pinsReasons;
  }

  /** The same sandbox, whose tests are played back from a recording or added to it. */
  public Sandbox recordedIn(Recording other) {
    return new Sandbox(lease, fileName, other);
  }

  /** A warning, if calls should get a PID namespace and this system has none. */
  public Optional<String> shortfall() {
    return lease.containment.shortfall().filter(lost -> lease.options.namespace() && !isRemote());
  }

  /** The user's folder. */
  public Path directory() {
    return lease.options.directory().toAbsolutePath();
  }

  /** Whether tests run through a launcher. */
  public boolean isRemote() {
    return lease.remote != null;
  }

  /** The most tests that run at once. */
  public int slots() {
    return lease.pool.slots();
  }

  public Runner runner() {
    return new Runner(lease.containment);
  }

  /** The variables for a tool that is given no candidate. */
  public Map<String, String> toolEnvironment() {
    return Map.of(
        "TMPDIR",
        lease.folder.toString(),
        Janitor.MARKER,
        lease.pool.root().toString(),
        "LLVM_DISABLE_SYMBOLIZATION",
        "1");
  }

  public String fileName() {
    return fileName;
  }

  /** How many times a test or a tool has been given a candidate, played-back calls included. */
  public int calls() {
    return lease.calls.get();
  }

  /** A path for a file that lasts until this sandbox is closed. */
  public Path scratch(String name) {
    return lease.folder.resolve(name);
  }

  /** Where a call runs. */
  public enum Place {
    FRESH,
    /** A fresh folder that also has links to everything in the user's folder. */
    MIRROR,
    /** The user's folder itself. */
    CALLERS
  }

  /**
   * How to make a call. Stacks are not symbolized unless asked for, as that triples a crash's time.
   */
  public record Call(
      TestCommand command,
      Place place,
      boolean symbolize,
      @Nullable Duration timeout,
      long memoryLimit,
      int outputLimit) {
    public static Call of(TestCommand command, @Nullable Duration timeout) {
      return new Call(command, Place.FRESH, false, timeout, Long.MAX_VALUE, OUTPUT_LIMIT);
    }

    public Call in(Place other) {
      return new Call(command, other, symbolize, timeout, memoryLimit, outputLimit);
    }

    public Call symbolized() {
      return new Call(command, place, true, timeout, memoryLimit, outputLimit);
    }

    public Call within(Duration other) {
      return new Call(command, place, symbolize, other, memoryLimit, outputLimit);
    }

    public Call limited(long bytes) {
      return new Call(command, place, symbolize, timeout, bytes, outputLimit);
    }

    public Call keeping(int bytes) {
      return new Call(command, place, symbolize, timeout, memoryLimit, bytes);
    }
  }

  /** Runs a helper tool, on this machine. */
  public Execution run(Call call, Submission candidate) throws InterruptedException {
    Path scratch = nextScratch();
    return execute(call, candidate, scratch, launch(call, candidate, scratch, Map.of()), null);
  }

  /** Runs a tool that does nothing but print, so that a recording can stand in for it. */
  public Execution query(Call call, Submission candidate) throws InterruptedException {
    Path scratch = nextScratch();
    Launch launch = launch(call, candidate, scratch, Map.of());
    return recording.playOrRun(
        call, candidate, launch, () -> execute(call, candidate, scratch, launch, null));
  }

  /** Runs the user's test: in a slot of its own, and through the launcher if there is one. */
  public Execution test(Call call, Submission candidate) throws InterruptedException {
    int slot = lease.pool.freeSlots().take();
    try {
      Path scratch = nextScratch();
      Launch launch =
          launch(call, candidate, scratch, Map.of("REDUCE_SLOT", Integer.toString(slot)));
      return recording.playOrRun(
          call, candidate, launch, () -> execute(call, candidate, scratch, launch, lease.remote));
    } finally {
      lease.pool.freeSlots().add(slot);
    }
  }

  private Path nextScratch() {
    lease.calls.incrementAndGet();
    return lease.pool.nextFolder();
  }

  private Launch launch(Call call, Submission candidate, Path scratch, Map<String, String> more) {
    Path work = scratch.resolve("work");
    Path file = work.resolve(fileName);
    Map<String, String> environment = new HashMap<>(call.command().environment());
    environment.putAll(more);
    environment.put("TMPDIR", scratch.resolve("tmp").toString());
    environment.put("REDUCE_CANDIDATE", file.toString());
    environment.put("REDUCE_TAG", candidate.tag().label());
    environment.put("REDUCE_EXPECT", scratch.resolve("expect.json").toString());
    environment.put(Janitor.MARKER, lease.pool.root().toString());
    if (!call.symbolize()) {
      environment.put("LLVM_DISABLE_SYMBOLIZATION", "1");
    }
    if (call.memoryLimit() < Long.MAX_VALUE) {
      environment.put("REDUCE_MEMORY_LIMIT", Long.toString(call.memoryLimit()));
    }
    return new Launch(
        (candidate.command().isEmpty() ? call.command() : TestCommand.exactly(candidate.command()))
            .wordsFor(file),
        call.place() == Place.CALLERS ? directory() : work,
        environment,
        file,
        call.timeout(),
        call.memoryLimit(),
        call.outputLimit());
  }

  private Execution execute(
      Call call, Submission candidate, Path scratch, Launch launch, @Nullable Remote through)
      throws InterruptedException {
    try {
      Path work = Files.createDirectories(scratch.resolve("work"));
      Files.createDirectory(scratch.resolve("tmp"));
      Files.write(launch.input(), candidate.bytes());
      Files.writeString(scratch.resolve("expect.json"), candidate.expectation());
      if (call.place() == Place.MIRROR) {
        Mirror.make(directory(), work, fileName, slots() > 1);
      }
      if (!Files.exists(call.command().program())) {
        return Runner.notStarted(launch, call.command().program() + " is gone");
      }
      lease.pool.executions.incrementAndGet();
      return through == null
          ? runner().run(launch, null)
          : through.run(launch, scratch.resolve("call.sh"));
    } catch (IOException e) {
      return Runner.notStarted(
          launch,
          "cannot write the candidate in " + lease.pool.root().getParent() + ": " + e.getMessage());
    } finally {
      remove(scratch);
    }
  }

  /** The library's way is slow, but it also copes with folders that a test made read-only. */
  private static void remove(Path scratch) {
    try (Stream<Path> files = Files.walk(scratch)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    } catch (IOException | UncheckedIOException e) {
      FileUtils.deleteQuietly(scratch.toFile());
    }
  }

  @Override
  public void close() {
    FileUtils.deleteQuietly(lease.folder.toFile());
    if (lease.ownsPool) {
      lease.pool.close();
    }
  }
}
