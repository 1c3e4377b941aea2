package dev.irreduce.reducer.internal.edit;

import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.set.mutable.primitive.IntHashSet;

/** Which edits a run allows, and what its search has learned so far about ops and stand-ins. */
public final class EditPolicy {
  private final Set<Tag> tags = EnumSet.noneOf(Tag.class);
  private final boolean keepSignatures;
  private Spellings spellings;
  private final IntHashSet needed = new IntHashSet();
  private final IntArrayList suspects = new IntArrayList();
  private final Set<StandInKind> distrusted = EnumSet.noneOf(StandInKind.class);
  private Map<String, List<String>> exactTypes = Map.of();
  private boolean dropsArguments = true;
  private Evaluator evaluator = Evaluator.NONE;

  /** The oracle's answer for the best program. */
  private Outcome outcome = Outcome.of(Verdict.SURVIVES, "");

  private boolean failsInParser;

  public EditPolicy(Program input, Set<Tag> tags, boolean keepSignatures) {
    this.tags.addAll(tags);
    this.keepSignatures = keepSignatures;
    spellings = new Spellings(input);
  }

  private EditPolicy(EditPolicy other) {
    tags.addAll(other.tags);
    evaluator = other.evaluator;
    outcome = other.outcome;
    keepSignatures = other.keepSignatures;
    spellings = other.spellings;
    needed.addAll(other.needed);
    suspects.addAll(other.suspects);
    distrusted.addAll(other.distrusted);
    exactTypes = other.exactTypes;
    dropsArguments = other.dropsArguments;
    failsInParser = other.failsInParser;
  }

  /** Forgets which ops are needed, and spells stand-ins in the dialects of another program. */
  public void startAfresh(Program program) {
    spellings = new Spellings(program);
    needed.clear();
    suspects.clear();
  }

  public EditPolicy copy() {
    return new EditPolicy(this);
  }

  /** Whether the oracle can judge an edit with this tag. */
  public boolean allows(Tag tag) {
    return tags.contains(tag);
  }

  public void evaluateWith(Evaluator other) {
    evaluator = other;
  }

  /** Whether the test's failure is about the values that a program computes. */
  public boolean isEvaluated() {
    return !evaluator.equals(Evaluator.NONE);
  }

  /** Takes note of a new best program, and of the oracle's answer for it. */
  public void moveTo(Program best, Outcome answer) {
    outcome = answer;
    if (evaluator.unlocksRelax(best)) {
      tags.add(Tag.RELAX);
    }
  }

  /** What the oracle said of the best program. */
  public Outcome failure() {
    return outcome;
  }

  /** See {@link Evaluator#admits}. After an interrupt, the call that follows ends the search. */
  public boolean admits(Program candidate, Tag chainTag) {
    try {
      return evaluator.admits(candidate, chainTag);
    } catch (InterruptedException stop) {
      Thread.currentThread().interrupt();
      return true;
    }
  }

  Observations observe(Program best) {
    try {
      return evaluator.observe(best, outcome);
    } catch (InterruptedException stop) {
      Thread.currentThread().interrupt();
      return Observations.NONE;
    }
  }

  /** Whether removing this op has been seen to lose the failure. */
  public boolean isNeeded(Op op) {
    return needed.contains(op.origin());
  }

  public void markNeeded(int origin) {
    needed.add(origin);
  }

  /** The origins of the ops that the cut or a diagnostic singled out, likeliest first. */
  public IntList suspects() {
    return suspects.asUnmodifiable();
  }

  public void markSuspect(Op op) {
    if (!suspects.contains(op.origin())) {
      suspects.add(op.origin());
    }
    needed.add(op.origin());
  }

  /** Notes that a kind of stand-in loses the failure where another kind keeps it. */
  public void distrust(StandInKind kind) {
    distrusted.add(kind);
  }

  public boolean trusts(StandInKind kind) {
    return !distrusted.contains(kind);
  }

  /** Learns what a step from a malformed text shows. */
  public void noteStep(Program before, Program after) {
    // No tool gets past an unbalanced bracket, unless that is in another chunk.
    failsInParser |=
        before.tokens().fault().isPresent()
            && !before.source().raw().contains(Program.CHUNK_SEPARATOR);
    if (!before.isStructured() && after.isStructured()) {
      startAfresh(after);
    }
  }

  /** Whether the failure comes before the text has been read, so that it may be malformed. */
  public boolean failsInParser() {
    return failsInParser;
  }

  /** Stops the {@link Sweep} from removing function arguments that an edit leaves unused. */
  public void keepArguments() {
    dropsArguments = false;
  }

  boolean dropsArguments() {
    return dropsArguments;
  }

  /** Supplies result types from a real tool, by {@link Types#spelling}. */
  public void learnTypes(Map<String, List<String>> types) {
    exactTypes = Map.copyOf(types);
  }

  Map<String, List<String>> exactTypes() {
    return exactTypes;
  }

  /** Whether the test calls this function, so that its name and signature must not change. */
  boolean isFrozen(Op function, FactTable facts) {
    FunctionSignature signature = FunctionSignature.of(function);
    // A runner passes no arguments, so a `main` that has some is an ordinary function.
    return signature != null
        && ((keepSignatures && !FunctionSignature.isPrivate(function))
            || (signature.argumentSlots().isEmpty()
                && facts.has(FactTable.Word.ENTRY_POINT, function.symbol().orElse(""))));
  }

  Spellings spellings() {
    return spellings;
  }
}
