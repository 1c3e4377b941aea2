package dev.irreduce.reducer;

import dev.irreduce.oracles.Oracle;
import dev.irreduce.parser.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;

/** The README's example, for tests of the library. */
final class Example {
  static final Path FILE = Tools.ROOT.resolve("testdata/example/input.mlir");
  static final Predicate<String> FAILS = ir -> ir.contains("math.exp") && ir.contains("scf.for");
  static final Reducer REDUCER = Reducer.using(Oracle.of(FAILS));

  private Example() {}

  static Program program() throws IOException {
    return Program.parse("input.mlir", Files.readString(FILE));
  }

  static Listener onGain(Runnable action) {
    return new Listener() {
      @Override
      public void improved(Program best) {
        action.run();
      }
    };
  }
}
