import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.triton.eval.KernelLaunch;
import dev.irreduce.reducer.internal.triton.eval.KernelRun;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * For interpreting.py. Given a kernel and its launch, it prints the median seconds that it takes to
 * parse, interpret and compare: for the first program, and for the whole grid.
 */
class Interpreting {
  public static void main(String[] files) throws Exception {
    String text = Files.readString(Path.of(files[0]));
    KernelLaunch launch = KernelLaunch.read(Path.of(files[1]));
    KernelRun.Settings all = KernelRun.Settings.DEFAULT;
    for (KernelRun.Settings settings : List.of(all.withPrograms(List.of(0)), all)) {
      double[] seconds = new double[7];
      for (int k = 0; k < seconds.length; k++) {
        long start = System.nanoTime();
        KernelRun run = KernelRun.of(Program.parse(files[0], text), launch, settings);
        if (!run.judges() || run.compare(run.storages()).isPresent()) {
          throw new AssertionError(files[0] + ": " + run.evaluation().problems());
        }
        seconds[k] = (System.nanoTime() - start) / 1e9;
      }
      Arrays.sort(seconds);
      System.out.println(seconds[seconds.length / 2]);
    }
  }
}
