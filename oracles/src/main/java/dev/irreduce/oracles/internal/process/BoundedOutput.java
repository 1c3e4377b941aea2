package dev.irreduce.oracles.internal.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/** Drains a stream on its own thread, keeping only its start and its end. */
final class BoundedOutput {
  private final int limit;
  private final ByteArrayOutputStream head = new ByteArrayOutputStream();
  private final Deque<byte[]> tail = new ArrayDeque<>();
  private final Thread reader;
  private long tailSize;
  private long dropped;

  private BoundedOutput(InputStream stream, int limit) {
    this.limit = limit;
    reader = new Thread(() -> drain(stream), "oracle output");
    reader.setDaemon(true);
  }

  static BoundedOutput start(InputStream stream, int limit) {
    BoundedOutput output = new BoundedOutput(stream, limit);
    output.reader.start();
    return output;
  }

  private void drain(InputStream stream) {
    byte[] buffer = new byte[1 << 14];
    try (stream) {
      for (int size = stream.read(buffer); size >= 0; size = stream.read(buffer)) {
        add(buffer, size);
      }
    } catch (IOException closed) {
      // Killing a process closes its streams. What was read until then stands.
    }
  }

  private synchronized void add(byte[] buffer, int size) {
    if (head.size() < limit) {
      head.write(buffer, 0, size);
      return;
    }
    tail.add(Arrays.copyOf(buffer, size));
    tailSize += size;
    while (tailSize - tail.getFirst().length >= limit) {
      int oldest = tail.removeFirst().length;
      tailSize -= oldest;
      dropped += oldest;
    }
  }

  /** Whether the start of the output has this in it so far. */
  synchronized boolean holds(String text) {
    return head.toString(UTF_8).contains(text);
  }

  /** What was kept. It waits only briefly, since an escaped daemon may hold the pipe open. */
  String text() throws InterruptedException {
    reader.join(2000);
    synchronized (this) {
      ByteArrayOutputStream all = new ByteArrayOutputStream();
      all.writeBytes(head.toByteArray());
      if (dropped > 0) {
        all.writeBytes(("\n[" + dropped + " bytes left out]\n").getBytes(UTF_8));
      }
      tail.forEach(all::writeBytes);
      return all.toString(UTF_8);
    }
  }
}
