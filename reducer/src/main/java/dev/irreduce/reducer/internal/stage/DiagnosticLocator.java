package dev.irreduce.reducer.internal.stage;

import dev.irreduce.oracles.Diagnostic;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.parser.internal.syntax.Tokens;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Finds the op that a diagnostic is about. */
public final class DiagnosticLocator {
  private DiagnosticLocator() {}

  /**
   * The op at the first diagnostic's line, or else the first op whose location names that place.
   */
  public static Optional<Op> opOf(Outcome outcome, Program program) {
    return outcome.diagnostics().stream()
        .findFirst()
        .flatMap(
            diagnostic -> byLocation(diagnostic, program).or(() -> byLine(diagnostic, program)));
  }

  private static Optional<Op> byLine(Diagnostic diagnostic, Program program) {
    boolean own =
        program.source().name().endsWith(diagnostic.file()) || diagnostic.file().equals("-");
    int offset = own ? program.source().offset(diagnostic.line(), diagnostic.column()) : -1;
    return offset < 0 ? Optional.empty() : program.opAt(offset);
  }

  private static Optional<Op> byLocation(Diagnostic diagnostic, Program program) {
    String place =
        Source.encode(
            "\"" + diagnostic.file() + "\":" + diagnostic.line() + ":" + diagnostic.column());
    Tokens tokens = program.tokens();
    Deque<Integer> work = new ArrayDeque<>();
    for (int at = tokens.text().indexOf(place);
        at >= 0;
        at = tokens.text().indexOf(place, at + 1)) {
      if (tokens.end(Math.min(tokens.at(at) + 4, tokens.count() - 1)) == at + place.length()) {
        work.add(tokens.at(at));
      }
    }
    Set<String> seen = new HashSet<>();
    while (!work.isEmpty()) {
      int token = work.removeFirst();
      Optional<Op> op =
          program
              .opAt(tokens.start(token))
              .filter(found -> !found.has(Trait.CONSTANT) && found.symbol().isEmpty());
      if (op.isPresent()) {
        return op;
      }
      program.aliases().stream()
          .filter(alias -> alias.range().contains(token) && seen.add(alias.name()))
          .forEach(alias -> alias.uses().forEach(work::add));
    }
    return Optional.empty();
  }
}
