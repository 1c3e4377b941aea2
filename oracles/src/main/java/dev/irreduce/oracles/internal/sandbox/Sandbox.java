package dev.irreduce.oracles.internal.sandbox;

import static java.util.Objects.requireNonNull;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.process.Containment;
import dev.irreduce.oracles.internal.process.Execution;
import dev.irreduce.oracles.internal.process.Folders;
import dev.irreduce.oracles.internal.process.Janitor;
import dev.irreduce.oracles.internal.process.Launch;
import dev.irreduce.oracles.internal.process.Remote;
import dev.irreduce.oracles.internal.process.Runner;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Runs commands on candidates, each in a fresh folder that is gone afterwards. */
public final class Sandbox implements AutoCloseable {
  private static final int OUTPUT_LIMIT = 4 << 20;

  private final SandboxOptions site;
  private final Runner runner;
  private final @Nullable Remote remote;
  private final Optional<String> shortfall;
  private final Path root;
  private final Janitor janitor;
  private final Slots slots;
  private volatile String fileName;
  private volatile @Nullable Recording recording;
  private final AtomicLong calls = new AtomicLong();

  private Sandbox(SandboxOptions site, String fileName) throws IOException, InterruptedException {
    this.site = site;
    this.fileName = fileName;
    Containment containment = site.namespace() ? Containment.strongest() : Containment.group();
    runner = new Runner(containment);
    shortfall =
        containment.shortfall().filter(lost -> site.namespace() && site.launcher().isEmpty());
    remote =
        site.launcher().isPresent() ? new Remote(site.launcher().orElseThrow(), directory()) : null;
    slots = new Slots(site.slots());
    root =
        site.scratch()
            .toAbsolutePath()
            .resolve("reduce-" + new SecureRandom().nextLong(Long.MAX_VALUE));
    // The janitor comes first, so that the folder is never without one.
    janitor = Janitor.watch(root);
    try {
      Files.createDirectory(
          root, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } catch (IOException e) {
      janitor.close();
      throw e;
    }
  }

  /** Sets up a scratch folder, for candidates whose files have the given name. */
  public static Sandbox open(SandboxOptions site, String fileName)
      throws IOException, InterruptedException {
    return new Sandbox(site, fileName);
  }

  /** What is lost on this system, if calls cannot be fenced in as the site asks. */
  public Optional<String> shortfall() {
    return shortfall;
  }

  /** The user's folder. */
  public Path directory() {
    return site.directory().toAbsolutePath();
  }

  public Runner runner() {
    return runner;
  }

  /** The variables for a tool that is given no candidate. */
  public Map<String, String> toolEnvironment() {
    return Map.of(
        "TMPDIR",
        root.toString(),
        Janitor.MARKER,
        root.toString(),
        "LLVM_DISABLE_SYMBOLIZATION",
        "1");
  }

  public SandboxOptions site() {
    return site;
  }

  /** Has tests played back from a recording and added to it; or with null, no longer. */
  public void record(@Nullable Recording value) {
    recording = value;
  }

  public String fileName() {
    return fileName;
  }

  /** Changes what each candidate's file is called. */
  public void nameCandidates(String name) {
    fileName = name;
  }

  /** How many calls have been made. */
  public int calls() {
    return calls.intValue();
  }

  /** Unpacks one of the helper scripts that ship with this module. */
  public synchronized Path script(String name) throws OracleException {
    Path file = root.resolve(name);
    try (InputStream in = requireNonNull(Sandbox.class.getResourceAsStream(name), name)) {
      return Files.exists(file) ? file : Files.write(file, in.readAllBytes());
    } catch (IOException e) {
      throw new OracleException("cannot write " + file + ": " + e.getMessage());
    }
  }

  /** A path of the given name that lasts as long as this workbench. */
  public Path scratch(String name) {
    return root.resolve(name);
  }

  /** Where a call runs. */
  public enum Place {
    FRESH,
    /** A fresh folder that also has links to everything in the caller's. */
    MIRROR,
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

  /** Runs the user's test: in a slot of its own, and through the launcher if there is one. */
  public Execution test(Call call, Submission candidate) throws InterruptedException {
    int slot = slots.take();
    try {
      Path scratch = nextScratch();
      Launch launch =
          launch(call, candidate, scratch, Map.of("REDUCE_SLOT", Integer.toString(slot)));
      Recording tape = recording;
      if (tape == null) {
        return execute(call, candidate, scratch, launch, remote);
      }
      String key = Recording.keyOf(call, candidate);
      Execution run = tape.play(key, launch).orElse(null);
      if (run == null) {
        run = execute(call, candidate, scratch, launch, remote);
        tape.add(key, run);
      }
      return run;
    } finally {
      slots.release(slot);
    }
  }

  private Path nextScratch() {
    return root.resolve(Long.toString(calls.incrementAndGet()));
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
    environment.put(Janitor.MARKER, root.toString());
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
        Mirror.make(directory(), work, fileName, site.slots() > 1);
      }
      if (!Files.exists(call.command().program())) {
        return Runner.notStarted(launch, call.command().program() + " is gone");
      }
      return through == null
          ? runner.run(launch, null)
          : through.run(launch, scratch.resolve("call.sh"));
    } catch (IOException e) {
      return Runner.notStarted(
          launch, "cannot write the candidate in " + root.getParent() + ": " + e.getMessage());
    } finally {
      Folders.delete(scratch);
    }
  }

  @Override
  public void close() {
    Folders.delete(root);
    janitor.close();
  }
}
