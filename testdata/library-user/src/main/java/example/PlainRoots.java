package example;



import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.Change;
import dev.irreduce.parser.Program;
import dev.irreduce.reducer.Edit;
import dev.irreduce.reducer.Pass;
import java.util.List;

/** Turns a reciprocal square root into a plain one, which no built-in edit does. */
public final class PlainRoots implements Pass {
  @Override
  public String name() {
    return "plain-roots";
  }

  @Override
  public List<Edit> propose(Program program) {
    return program.ops().stream()
        .filter(op -> op.name().equals("math.rsqrt"))
        .map(op -> Change.replace(op, op.text().replace("math.rsqrt", "math.sqrt")))
        .map(change -> Edit.of("the reciprocal does not matter", Tag.REPLACE, change))
        .toList();
  }
}
