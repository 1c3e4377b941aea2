package user;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.parser.Program;
import dev.irreduce.reducer.Diff;
import dev.irreduce.reducer.Evidence;
import dev.irreduce.reducer.ExternalOracle;
import dev.irreduce.reducer.Inspector;
import dev.irreduce.reducer.Loader;
import dev.irreduce.reducer.Plugin;
import dev.irreduce.reducer.Reducer;
import dev.irreduce.reducer.Reduction;
import dev.irreduce.reducer.Report;
import dev.irreduce.reducer.Step;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Uses the library on the folder of the README's example, and prints what it finds. */
public final class Main {
  public static void main(String[] arguments) throws Exception {
    Path file = Path.of(arguments[0], "input.mlir");
    Program input = Loader.standard().load(file);

    Plugin plugin = Plugin.load(Main.class.getClassLoader()).get(0);
    UserPlugin.Steps heard = new UserPlugin.Steps();
    Reducer reducer =
        Reducer.using(plugin.oracle("exponentials", List.of()).orElseThrow()).withPlugin(plugin);
    Reduction result = reducer.withListener(heard).withRunDir(Path.of("run")).reduce(input);
    System.out.println("ending: " + result.ending());
    System.out.println("signature: " + result.signature());
    System.out.println("math.e: " + result.program().opCounts().get("math.e"));
    System.out.println("heard: " + heard.kinds.contains("short-name"));

    Evidence evidence = Evidence.open(Path.of("run"));
    List<String> stored = evidence.steps().stream().map(Step::pass).toList();
    System.out.println("stored: " + stored.contains("short-name"));
    System.out.println("faulty step: " + reducer.verify(evidence).faultyStep());

    Program changed = Program.parse("changed.mlir", input.text().replace("math.exp", "math.log"));
    System.out.println("same: " + Diff.of(input, input).verdict());
    System.out.println("changed: " + Diff.of(input, changed).verdict());
    Report inspected = Inspector.standard().inspect(List.of(file));
    System.out.println("inspected: " + inspected.json().contains("scf.for"));

    ExternalOracle compiler =
        ExternalOracle.command(List.of("sh", arguments[0] + "/crash.sh", "{}"))
            .withTimeout(Duration.ofMinutes(1));
    System.out.println("external: " + Reducer.using(compiler).withMaxCalls(5).reduce(file).ending());
    try {
      reducer.reduce(changed);
    } catch (OracleException doesNotFail) {
      System.out.println("refused: an input that does not fail");
    }
  }
}
