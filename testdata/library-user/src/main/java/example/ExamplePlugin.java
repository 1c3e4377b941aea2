package example;



import dev.irreduce.oracles.Oracle;
import dev.irreduce.reducer.Pass;
import dev.irreduce.reducer.Plugin;
import java.util.List;
import java.util.Optional;

/** Offers the pass and the oracle to {@code reduce --plugin}. */
public final class ExamplePlugin implements Plugin {
  @Override
  public List<Pass> passes() {
    return List.of(new PlainRoots());
  }

  @Override
  public Optional<Oracle> oracle(String name, List<String> arguments) {
    return name.equals("half-precision") ? Optional.of(new HalfPrecisionOracle()) : Optional.empty();
  }
}
