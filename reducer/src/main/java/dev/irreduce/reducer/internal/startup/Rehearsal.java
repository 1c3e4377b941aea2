package dev.irreduce.reducer.internal.startup;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.parser.Program;
import dev.irreduce.reducer.Diff;
import dev.irreduce.reducer.Reducer;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;

/**
 * Runs our code once on a sample, on another thread, while the main one reads the command line and
 * waits for the first calls. Java takes far longer to load and link that code than to run it.
 * Nothing depends on the outcome.
 */
public final class Rehearsal {
  private static final CountDownLatch WILL_REDUCE = new CountDownLatch(1);

  private static final String SAMPLE =
      """
      func.func @f(%m: memref<4xf32>, %i: index) -> f32 {
        %c = arith.constant 2.0 : f32
        %r = scf.for %j = %i to %i step %i iter_args(%x = %c) -> (f32) {
          %a = memref.load %m[%j] : memref<4xf32>
          %b = arith.addf %a, %x : f32
          memref.store %b, %m[%j] : memref<4xf32>
          scf.yield %b : f32
        }
        return %r : f32
      }
      """;

  private Rehearsal() {}

  /** Starts with what every command needs: the bundled facts and the parser. */
  public static void start() {
    if (Runtime.getRuntime().availableProcessors() > 1) {
      Thread thread = new Thread(new FutureTask<>(Rehearsal::run), "rehearsal");
      thread.setDaemon(true);
      thread.start();
    }
  }

  /** Lets it go on to the search, and to the diffs of the report. */
  public static void includeTheSearch() {
    WILL_REDUCE.countDown();
  }

  private static Diff run() throws IOException, InterruptedException, OracleException {
    Program sample = Program.parse("sample", SAMPLE);
    WILL_REDUCE.await();
    String result = Reducer.reduce(SAMPLE, text -> text.contains("addf") && text.contains("store"));
    return Diff.of(sample, Program.parse("result", result));
  }
}
