package dev.irreduce.reducer.internal.judge;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.io.Hashes;
import java.util.List;
import java.util.function.Supplier;

/**
 * A proposal that is ready for the oracle.
 *
 * @param subject the question of its first attempt
 */
public record Item(Proposal proposal, Claim claim, Query.Method method, Question subject) {
  public static Item of(Proposal proposal, Claim claim, Query.Method method) {
    return new Item(
        proposal,
        claim,
        method,
        new Question(
            Hashes.of(proposal.program().source().bytes()),
            Hashes.of(
                claim.expectation()
                    + (claim.described() ? "" : "?")
                    + String.join("\0", claim.command())),
            0));
  }

  public Program program() {
    return proposal.program();
  }

  public boolean isProbe() {
    return proposal.tag() == Tag.OBSERVE;
  }

  public Query query(int attempt) {
    return new Query(
        new Question(subject.text(), subject.expectation(), attempt), claim.tag(), method);
  }

  /** The same text, run again as a probe. */
  public Item as(String pass, String hypothesis, Query.Method how) {
    return new Item(
        new Proposal(program(), pass, List.of(hypothesis), Tag.OBSERVE), claim, how, subject);
  }

  /** Keeps what is needed to make the item again, which is far smaller than a parsed program. */
  public Supplier<Item> shelved() {
    Supplier<Program> program = program().shelved();
    Claim kept = claim;
    return () ->
        of(new Proposal(program.get(), "", List.of(), kept.tag()), kept, Query.Method.JUDGE);
  }
}
