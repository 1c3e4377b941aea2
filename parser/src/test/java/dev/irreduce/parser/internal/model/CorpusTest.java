package dev.irreduce.parser.internal.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.parser.internal.analysis.Alignment;
import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.analysis.ValueType;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.parser.internal.syntax.Tokens;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Checks the parser on real files. Those of testdata are always checked. Other projects' files live
 * outside this repository, and are added with -Dcorpus=DIR.
 */
class CorpusTest {
  private static final Path ROOT = Path.of(System.getProperty("project.root"));

  private static final String IR_FILE = ".*\\.(mlir|ttg?ir)";
  private static final Pattern SPACE_AND_COMMENTS = Pattern.compile("(?:\\s++|//[^\\r\\n]*+)*+");

  /** One program in custom and in generic syntax. */
  private record Pair(Path custom, Path generic) {}

  @Test
  void filesResolveAndPrintBackUnchanged() throws IOException {
    List<Path> files = new ArrayList<>(corpus("open", IR_FILE));
    for (String folder : List.of("cases", "diff-pairs", "dumps", "generic", "reproducers")) {
      files.addAll(files(ROOT.resolve("testdata").resolve(folder), IR_FILE));
    }
    for (Path file : files) {
      Program program = read(file);
      assertThat(program.problems(1)).isEmpty();
      assertThat(reprinted(program).getBytes(ISO_8859_1))
          .as("%s", file)
          .isEqualTo(Files.readAllBytes(file));
    }
  }

  /**
   * Rebuilds a file from the spans of its ops, aliases and metadata. Between them only white space
   * and comments are copied, so a span that starts or ends at the wrong place changes the result.
   */
  private static String reprinted(Program program) {
    Tokens tokens = program.tokens();
    Map<Integer, String> parts = new TreeMap<>();
    Stream.concat(program.aliases().stream().map(Alias::range), program.metadata().stream())
        .forEach(range -> parts.put(tokens.start(range.from()), tokens.text(range)));
    program.chunks().forEach(chunk -> addBlocks(chunk, tokens, parts));
    return joined(tokens, 0, parts);
  }

  private static String reprinted(Op op) {
    Tokens tokens = op.tokens();
    StringBuilder text = new StringBuilder();
    int at = op.span().start();
    for (Region region : op.regions()) {
      int inside = tokens.end(region.range().from() - 1);
      Map<Integer, String> parts = new TreeMap<>();
      addBlocks(region, tokens, parts);
      text.append(tokens.text(), at, inside).append(joined(tokens, inside, parts));
      at = tokens.start(region.range().to());
    }
    return text.append(tokens.text(), at, op.span().end()).toString();
  }

  private static void addBlocks(Region region, Tokens tokens, Map<Integer, String> parts) {
    for (Block block : region.blocks()) {
      int label = block.labelToken();
      if (label >= 0) {
        int colon = tokens.is(label + 1, Kind.LPAREN) ? tokens.after(label + 1) : label + 1;
        parts.put(tokens.start(label), tokens.text(new Range(label, colon + 1)));
      }
      block.ops().forEach(op -> parts.put(op.span().start(), reprinted(op)));
    }
  }

  private static String joined(Tokens tokens, int from, Map<Integer, String> parts) {
    StringBuilder text = new StringBuilder(gapAt(tokens, from));
    parts.forEach((start, part) -> text.append(part).append(gapAt(tokens, start + part.length())));
    return text.toString();
  }

  private static String gapAt(Tokens tokens, int offset) {
    Matcher gap = SPACE_AND_COMMENTS.matcher(tokens.text()).region(offset, tokens.text().length());
    return gap.lookingAt() ? gap.group() : "";
  }

  @Test
  void customAndGenericFormsHaveTheSameTree() throws IOException {
    List<String> mismatches = new ArrayList<>();
    for (Pair files : pairs()) {
      Path custom = files.custom();
      Alignment alignment = new Alignment(read(custom), read(files.generic()));
      alignment.mismatches().forEach(mismatch -> mismatches.add(custom + ": " + mismatch));
      assertThat(alignment.pairs()).as("%s", custom).isNotEmpty();
    }
    assertThat(mismatches).isEmpty();
  }

  @Test
  void certainTypesAgreeWithTheGenericForm() throws IOException {
    List<String> wrong = new ArrayList<>();
    int certain = 0;
    int all = 0;
    for (Pair files : pairs()) {
      Path file = files.custom();
      Program custom = read(file);
      Program generic = read(files.generic());
      Types guessed = new Types(custom);
      Types exact = new Types(generic);
      for (Map.Entry<Op, Op> pair : new Alignment(custom, generic).pairs().entrySet()) {
        for (Value result : pair.getKey().results()) {
          ValueType ours = guessed.certain(result);
          ValueType theirs = exact.of(pair.getValue().results().get(result.index()));
          all++;
          certain += ours == null ? 0 : 1;
          if (ours != null && !outline(ours).equals(outline(theirs))) {
            wrong.add(
                file
                    + ": "
                    + pair.getKey().header()
                    + " gives "
                    + ours.key()
                    + ", not "
                    + theirs.key());
          }
        }
      }
    }
    System.out.println(certain + " of " + all + " result types are certain");
    assertThat(wrong).isEmpty();
    assertThat(certain).isGreaterThan(all / 2);
  }

  /** A printer respells attributes inside types, so compare up to the element type. */
  private static String outline(ValueType type) {
    return type.key().replaceAll("^(![\\w.]+|[^,]*).*", "$1").replaceAll(">$", "");
  }

  private static List<Pair> pairs() throws IOException {
    List<Pair> pairs = new ArrayList<>();
    for (Path generic : files(ROOT.resolve("testdata/generic"), IR_FILE)) {
      String name = generic.getFileName().toString().replace(".mlir", "");
      pairs.add(new Pair(ROOT.resolve("testdata/cases/" + name + "/input.mlir"), generic));
    }
    for (Path custom : corpus("pairs", ".*\\.custom\\.mlir")) {
      pairs.add(new Pair(custom, Path.of(custom.toString().replace(".custom.", ".generic."))));
    }
    return pairs;
  }

  private static Program read(Path file) throws IOException {
    return Program.read(Source.read(file), FactTable.bundled());
  }

  private static List<Path> corpus(String folder, String pattern) throws IOException {
    String named = System.getProperty("corpus");
    if (named == null) {
      return List.of();
    }
    return files(Path.of(named).resolve(folder), pattern);
  }

  private static List<Path> files(Path folder, String pattern) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      List<Path> files = all.filter(file -> file.toString().matches(pattern)).sorted().toList();
      assertThat(files).as("the files in %s", folder).isNotEmpty();
      return files;
    }
  }
}
