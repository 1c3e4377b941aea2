package example;



import dev.irreduce.oracles.Candidate;
import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.parser.Facts;
import dev.irreduce.parser.Program;
import java.util.Optional;

/** Stands for a compiler that fails on any op of the math dialect that gives an f16. */
public final class HalfPrecisionOracle implements Oracle {
  @Override
  public Outcome judge(Candidate candidate) {
    Program program = Program.read("candidate.mlir", candidate.bytes(), Facts.bundled());
    if (!program.problems(1).isEmpty()) {
      return Outcome.of(Verdict.INVALID, "");
    }
    boolean fails =
        program.ops().stream()
            .filter(op -> op.name().startsWith("math."))
            .flatMap(op -> op.results().stream())
            .anyMatch(result -> result.type().equals(Optional.of("f16")));
    return fails ? Outcome.of(Verdict.SURVIVES, "math on f16") : Outcome.of(Verdict.DISAPPEARS, "");
  }
}
