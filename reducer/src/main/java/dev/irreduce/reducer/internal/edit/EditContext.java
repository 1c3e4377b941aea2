package dev.irreduce.reducer.internal.edit;

import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.analysis.Scopes;
import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.analysis.ValueType;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Block;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Tokens;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A program with the analyses that edits are built from. Each is computed when first needed. */
public final class EditContext {
  private final Program program;
  private final EditPolicy policy;
  private final Types types;
  private final Scopes scopes = new Scopes();
  private final Tagger tagger;
  private final StandIns standIns;
  private @Nullable Observations observations;

  public EditContext(Program program, EditPolicy policy) {
    this.program = program;
    this.policy = policy;
    types = new Types(program, policy.exactTypes());
    tagger = new Tagger(program, types.withoutGuessedRules());
    standIns = new StandIns(program, policy, types, tagger);
  }

  public Program program() {
    return program;
  }

  public Tokens tokens() {
    return program.tokens();
  }

  public EditPolicy knowledge() {
    return policy;
  }

  /** If not, a generic op in the input most likely has no custom syntax. */
  public boolean inputIsGeneric() {
    return policy.spellings().inputIsGeneric;
  }

  public Types types() {
    return types;
  }

  public Scopes scopes() {
    return scopes;
  }

  public Tagger tagger() {
    return tagger;
  }

  public StandIns standIns() {
    return standIns;
  }

  /** What the program computes; empty unless the run interprets its programs. */
  public Observations observations() {
    if (observations == null) {
      observations = policy.observe(program);
    }
    return observations;
  }

  /** The ops that may be changed one by one. The last comes first, so users precede producers. */
  public List<Op> editableOps() {
    List<Op> ops = new ArrayList<>();
    for (int id = 0; id < program.ops().size(); id++) {
      Op op = program.ops().get(id);
      ops.add(op);
      id = op.seems(Trait.WHOLE) ? op.lastNestedId() : id;
    }
    Collections.reverse(ops);
    return ops;
  }

  public List<FunctionSignature> functions() {
    return program.ops().stream().map(FunctionSignature::of).filter(Objects::nonNull).toList();
  }

  /** The blocks of all regions that have more than one. */
  public List<Block> branchingBlocks() {
    return program.ops().stream()
        .flatMap(op -> op.regions().stream())
        .filter(region -> region.blocks().size() > 1)
        .flatMap(region -> region.blocks().stream())
        .toList();
  }

  /** Whether this op or one inside it has been seen to be needed. */
  public boolean holdsNeeded(Op op) {
    return program.ops().subList(op.id(), op.lastNestedId() + 1).stream()
        .anyMatch(policy::isNeeded);
  }

  /** Whether two values have the same type as far as the text shows. */
  public boolean sameType(Value first, Value second) {
    ValueType type = types.of(first);
    return type != null && type.sameAs(types.of(second));
  }
}
