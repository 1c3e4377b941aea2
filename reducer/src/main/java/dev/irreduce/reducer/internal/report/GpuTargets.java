package dev.irreduce.reducer.internal.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.irreduce.reducer.internal.evidence.Run;
import dev.irreduce.reducer.internal.evidence.Step;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the GPU architectures that a run's arguments or IR name. */
final class GpuTargets {
  private static final Pattern TARGET =
      Pattern.compile("\\b(?:cuda:\\d{2,3}|sm_?\\d{2,3}[af]?|gfx\\d[0-9a-f]{2,3})\\b");

  /** Looking for these first is much faster than the pattern alone. */
  private static final List<String> STARTS = List.of("\"cuda:", "\"sm_", "\"gfx", ":gfx");

  /** A target stands on a module, so near the top. */
  private static final int SEARCHED = 1 << 20;

  private GpuTargets() {}

  static Set<String> of(Run run) throws IOException {
    Set<String> targets = new LinkedHashSet<>();
    Matcher argument = TARGET.matcher(String.join(" ", run.header().arguments()));
    while (argument.find()) {
      targets.add(argument.group());
    }
    for (Step step : List.of(run.best(), run.steps().get(0))) {
      String text = start(run.folder().resolve(step.file()));
      Matcher matcher = TARGET.matcher(text);
      for (String start : STARTS) {
        for (int at = text.indexOf(start); at >= 0; at = text.indexOf(start, at + 1)) {
          if (matcher.region(at + 1, text.length()).lookingAt()) {
            targets.add(matcher.group());
          }
        }
      }
    }
    return targets;
  }

  private static String start(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(SEARCHED), ISO_8859_1);
    } catch (NoSuchFileException gone) {
      return "";
    }
  }
}
