package dev.irreduce.oracles.internal.sandbox;

import dev.irreduce.oracles.internal.process.Containment;
import dev.irreduce.oracles.internal.process.Janitor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;

/**
 * What the sandboxes of several runs share: one scratch folder, the janitor that cleans it up, and
 * the numbered slots that limit how many tests run at once.
 */
public final class SandboxPool implements AutoCloseable {
  private final Path root;
  private final Janitor janitor;
  private final int slots;
  private final BlockingQueue<Integer> freeSlots;
  private final AtomicLong folders = new AtomicLong();
  final AtomicInteger executions = new AtomicInteger();
  private final Map<Boolean, Containment> containments = new HashMap<>();

  /** Makes a private folder inside {@code scratch}. */
  public SandboxPool(Path scratch, int slots) throws IOException {
    this.slots = slots;
    freeSlots = new PriorityBlockingQueue<>(IntStream.range(0, slots).boxed().toList());
    root =
        scratch.toAbsolutePath().resolve("reduce-" + new SecureRandom().nextLong(Long.MAX_VALUE));
    // The janitor starts first, so that the folder is never without one.
    janitor = Janitor.watch(root);
    try {
      Files.createDirectory(
          root, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } catch (IOException e) {
      janitor.close();
      throw e;
    }
  }

  /** How many times its sandboxes have really run a test or a tool on a candidate. */
  public int executions() {
    return executions.get();
  }

  Path root() {
    return root;
  }

  int slots() {
    return slots;
  }

  BlockingQueue<Integer> freeSlots() {
    return freeSlots;
  }

  /** A path in the scratch folder that nothing else has been given. */
  Path nextFolder() {
    return root.resolve(Long.toString(folders.incrementAndGet()));
  }

  /** Finding out what the system allows starts processes, so it is done once for the pool. */
  synchronized Containment containment(boolean namespace) throws InterruptedException {
    Containment found = containments.get(namespace);
    if (found == null) {
      found = namespace ? Containment.strongest() : Containment.group();
      containments.put(namespace, found);
    }
    return found;
  }

  @Override
  public void close() {
    FileUtils.deleteQuietly(root.toFile());
    janitor.close();
  }
}
