package user;

import dev.irreduce.oracles.Candidate;
import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.parser.Change;
import dev.irreduce.parser.Facts;
import dev.irreduce.parser.Program;
import dev.irreduce.reducer.Attempt;
import dev.irreduce.reducer.Edit;
import dev.irreduce.reducer.Listener;
import dev.irreduce.reducer.Pass;
import dev.irreduce.reducer.Plugin;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Implements each of the four interfaces that users may implement. */
public final class UserPlugin implements Plugin {
  /** Fails on any exponential of f16. */
  static final class Exponentials implements Oracle {
    @Override
    public Outcome judge(Candidate candidate) {
      boolean fails =
          Program.read("candidate.mlir", candidate.bytes(), Facts.bundled()).ops().stream()
              .filter(op -> op.name().startsWith("math.e"))
              .flatMap(op -> op.results().stream())
              .anyMatch(result -> result.type().equals(Optional.of("f16")));
      return fails ? Outcome.of(Verdict.SURVIVES, "exp of f16") : Outcome.of(Verdict.DISAPPEARS, "");
    }
  }

  /** Makes an edit that no built-in kind makes, so the result shows whether it ran. */
  static final class ShortName implements Pass {
    @Override
    public String name() {
      return "short-name";
    }

    @Override
    public List<Edit> propose(Program program) {
      return program.ops().stream()
          .filter(op -> op.name().equals("math.exp"))
          .map(op -> Change.replace(op, op.text().replace("math.exp", "math.e")))
          .map(change -> Edit.of("the name does not matter", Tag.REPLACE, change))
          .toList();
    }
  }

  /** Collects the kind of edit of each step. */
  static final class Steps implements Listener {
    final List<String> kinds = new ArrayList<>();

    @Override
    public void attempted(Attempt attempt) {
      if (attempt.kept()) {
        kinds.add(attempt.pass());
      }
    }
  }

  @Override
  public List<Pass> passes() {
    return List.of(new ShortName());
  }

  @Override
  public Optional<Oracle> oracle(String name, List<String> arguments) {
    return name.equals("exponentials") ? Optional.of(new Exponentials()) : Optional.empty();
  }
}
