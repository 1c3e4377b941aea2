package dev.irreduce.reducer;

import dev.irreduce.parser.internal.model.Program;
import java.util.stream.LongStream;

/** A program of over 80 lines whose bug takes two marked ops. */
public final class PlantedBug {
  public static final Program INPUT =
      Program.parse(
          "a.mlir",
          LongStream.range(0, 100)
              .mapToObj(RandomPrograms::generate)
              .filter(text -> hasBug(text) && text.lines().count() > 80)
              .findFirst()
              .orElseThrow());

  private PlantedBug() {}

  public static boolean hasBug(String text) {
    return text.contains("\"test.mark0\"") && text.contains("\"test.mark2\"");
  }
}
