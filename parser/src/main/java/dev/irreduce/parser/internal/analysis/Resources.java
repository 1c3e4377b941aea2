package dev.irreduce.parser.internal.analysis;

import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.ItemList;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Slot;
import dev.irreduce.parser.internal.syntax.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The blobs in a file's {@code dialect_resources} section. */
public final class Resources {
  private Resources() {}

  /** Each blob's entry. Removing the last one also removes a section that holds nothing else. */
  public static List<Slot> blobs(Program program) {
    Tokens tokens = program.tokens();
    List<Slot> blobs = new ArrayList<>();
    for (Range section : program.metadata()) {
      List<Range> entries = tokens.split(tokens.inside(section.from()));
      for (Range entry : entries) {
        if (tokens.is(entry.from(), "dialect_resources")
            && tokens.is(entry.from() + 2, Kind.LBRACE)) {
          List<Range> dialects = tokens.split(tokens.inside(entry.from() + 2));
          for (Range dialect :
              dialects.stream().filter(item -> tokens.is(item.from() + 2, Kind.LBRACE)).toList()) {
            Range inside = tokens.inside(dialect.from() + 2);
            ItemList list =
                ItemList.of(
                    tokens, inside, entries.size() == 1 && dialects.size() == 1 ? section : inside);
            IntStream.range(0, list.size()).mapToObj(list::slot).forEach(blobs::add);
          }
        }
      }
    }
    return blobs;
  }

  /** The names in {@code something<name>} among the tokens that pass the test. */
  public static Set<String> mentioned(Program program, IntPredicate remains) {
    Tokens tokens = program.tokens();
    return IntStream.range(0, tokens.count())
        .filter(
            token ->
                tokens.is(token - 1, Kind.LESS)
                    && tokens.is(token + 1, Kind.GREATER)
                    && remains.test(token))
        .mapToObj(tokens::unquoted)
        .collect(Collectors.toSet());
  }
}
