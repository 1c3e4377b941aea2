package dev.irreduce.reducer.internal.inspect;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.irreduce.parser.internal.syntax.Source;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** What one PTX file holds. */
public final class Ptx {
  private static final Pattern INSTRUCTION =
      Pattern.compile("(?:^|[;{}])\\s*(?:@!?%?\\w+\\s+)?([a-z]\\w*(?:\\.[\\w:]+)+)(?=[\\s;])");

  private static final Pattern INLINED =
      Pattern.compile("\\bcall [^\"@\\n]*(?:\"([^\"]*)\"|@llvm\\.nvvm\\.([\\w.]+))");

  final Source source;
  private final Patterns patterns;
  private final Map<String, Integer> counts = new TreeMap<>();

  Ptx(Source source, Patterns patterns) {
    this.source = source;
    this.patterns = patterns;
    source
        .raw()
        .lines()
        .map(line -> (line.contains("//") ? line.substring(0, line.indexOf("//")) : line) + " ")
        .flatMap(line -> INSTRUCTION.matcher(line).results())
        .forEach(match -> counts.merge(match.group(1), 1, Integer::sum));
  }

  /** The inline assembly of LLVM IR, and its NVVM intrinsics under their instructions' names. */
  static Ptx inlinedIn(Source llvm, Patterns patterns) {
    return new Ptx(
        llvm.withRaw(
            INLINED
                .matcher(llvm.raw())
                .results()
                .map(
                    match ->
                        requireNonNullElse(match.group(1), match.group(2))
                            .replace("\\0A", "\n")
                            .replace("\\09", " ")
                            .replace("@$", "@"))
                .collect(joining("\n"))),
        patterns);
  }

  Map<String, Long> facts() {
    Map<String, Long> facts = new LinkedHashMap<>();
    patterns.instructions.keySet().forEach(fact -> facts.put(fact, 0L));
    counts.forEach(
        (name, count) ->
            Patterns.kinds(patterns.instructions, name)
                .forEach(fact -> facts.merge(fact, (long) count, Long::sum)));
    return facts;
  }

  /** The instructions that the patterns know, with their counts. */
  public Map<String, Integer> recognised() {
    Map<String, Integer> known = new TreeMap<>(counts);
    known.keySet().removeIf(name -> Patterns.kinds(patterns.instructions, name).isEmpty());
    return known;
  }

  List<String> unrecognised() {
    return counts.keySet().stream()
        .filter(
            name ->
                patterns.watches("instructions", name)
                    && Patterns.kinds(patterns.instructions, name).isEmpty())
        .toList();
  }

  /** Every {@code file:line} that the code is attributed to, by the file's own name. */
  Set<String> sourceLines() {
    Map<String, String> files = new HashMap<>();
    Pattern.compile("\\.file\\s+(\\d+)\\s+\"([^\"]*)\"")
        .matcher(source.raw())
        .results()
        .forEach(match -> files.put(match.group(1), match.group(2).replaceFirst(".*/", "")));
    return Pattern.compile("\\.loc\\s+(\\d+)\\s+([1-9]\\d*)")
        .matcher(source.raw())
        .results()
        .filter(match -> files.containsKey(match.group(1)))
        .map(match -> files.get(match.group(1)) + ":" + match.group(2))
        .collect(toSet());
  }
}
