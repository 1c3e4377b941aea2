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

/** Counts the instructions in a PTX file, or those that are written inline in LLVM IR. */
public final class Ptx implements KernelStage {
  private static final Pattern INSTRUCTION =
      Pattern.compile("(?:^|[;{}])\\s*(?:@!?%?\\w+\\s+)?([a-z]\\w*(?:\\.[\\w:]+)+)(?=[\\s;])");

  private static final Pattern INLINED =
      Pattern.compile("\\bcall [^\"@\\n]*(?:\"([^\"]*)\"|@llvm\\.nvvm\\.([\\w.]+))");

  private final Source source;
  private final String code;
  private final Patterns patterns;
  private final Map<String, Integer> counts = new TreeMap<>();

  /** Reads a file in the language {@link #PTX} or {@link #LLIR}. */
  public Ptx(Source source, String language, Patterns patterns) {
    this.source = source;
    this.patterns = patterns;
    code = language.equals(PTX) ? source.raw() : inlineCode(source.raw());
    code.lines()
        .map(line -> (line.contains("//") ? line.substring(0, line.indexOf("//")) : line) + " ")
        .flatMap(line -> INSTRUCTION.matcher(line).results())
        .forEach(match -> counts.merge(match.group(1), 1, Integer::sum));
  }

  /** The inline assembly of LLVM IR, and its NVVM intrinsics under their instructions' names. */
  private static String inlineCode(String llvm) {
    return INLINED
        .matcher(llvm)
        .results()
        .map(match -> requireNonNullElse(match.group(1), match.group(2)))
        .map(text -> text.replace("\\0A", "\n").replace("\\09", " ").replace("@$", "@"))
        .collect(joining("\n"));
  }

  @Override
  public Source source() {
    return source;
  }

  @Override
  public Map<String, Long> facts() {
    Map<String, Long> facts = new LinkedHashMap<>();
    patterns.instructions.keySet().forEach(fact -> facts.put(fact, 0L));
    counts.forEach(
        (name, count) ->
            Patterns.kinds(patterns.instructions, name)
                .forEach(fact -> facts.merge(fact, (long) count, Long::sum)));
    return facts;
  }

  /** The instructions that the patterns know, with their counts. */
  Map<String, Integer> recognised() {
    Map<String, Integer> known = new TreeMap<>(counts);
    known.keySet().removeIf(name -> Patterns.kinds(patterns.instructions, name).isEmpty());
    return known;
  }

  List<String> unrecognised() {
    return counts.keySet().stream()
        .filter(name -> patterns.watches("instructions", name))
        .filter(name -> Patterns.kinds(patterns.instructions, name).isEmpty())
        .toList();
  }

  @Override
  public Set<String> sourceLines() {
    Map<String, String> files = new HashMap<>();
    Pattern.compile("\\.file\\s+(\\d+)\\s+\"([^\"]*)\"")
        .matcher(code)
        .results()
        .forEach(match -> files.put(match.group(1), match.group(2).replaceFirst(".*/", "")));
    return Pattern.compile("\\.loc\\s+(\\d+)\\s+([1-9]\\d*)")
        .matcher(code)
        .results()
        .filter(match -> files.containsKey(match.group(1)))
        .map(match -> files.get(match.group(1)) + ":" + match.group(2))
        .collect(toSet());
  }
}
