package dev.irreduce.reducer;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the command lines in {@code testdata/exit-codes}, whose codes a release's own build gave.
 */
class ReleasedExitCodesIT {
  @WorkingFolder Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"0.1.0", "0.2.0"})
  void eachCommandLineEndsAsItDid(String release) throws Exception {
    Path testdata = Tools.ROOT.resolve("testdata");
    List<String> changed = new ArrayList<>();
    List<String> lines = Files.readAllLines(testdata.resolve("exit-codes/" + release + ".txt"));
    assertThat(lines).anyMatch(line -> line.startsWith("3 "));
    for (String line : lines) {
      String[] parts = line.split(" ", 2);
      if (parts[0].equals("$")) {
        Tools.Result step =
            Tools.run(folder, "", List.of("sh", "-ec", parts[1], testdata.toString()));
        assertThat(step.status()).as(line + "\n" + step.err()).isZero();
      } else if (!line.isEmpty() && !line.startsWith("#")) {
        Tools.Result run = Tools.reduce(folder, parts[1].split(" ", -1));
        if (run.status() != Integer.parseInt(parts[0])) {
          changed.add(line + ": now " + run.status() + "\n" + run.err());
        }
      }
    }
    assertThat(changed).isEmpty();
  }
}
