package dev.irreduce.reducer.internal.judge;

import static java.util.stream.Collectors.joining;

import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.internal.sandbox.Submission;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.io.Hashes;
import java.util.List;
import java.util.function.Supplier;

/**
 * A proposal, with everything that the oracle is told about it.
 *
 * @param chainTag the weakest tag among all the edits since the input
 * @param expectation see {@link Submission#expectation}
 * @param described see {@link Submission#isDescribed}
 * @param command the words to run in place of the test's own; none means its own
 * @param controls those that its {@link CacheKey#method} runs
 * @param key of its first run
 */
public record Candidate(
    Proposal proposal,
    Tag chainTag,
    String expectation,
    boolean described,
    List<String> command,
    List<Control> controls,
    CacheKey key) {

  /** The unchanged input. */
  public static Candidate input(Program input) {
    return of(
        new Proposal(input, "input", List.of("the input shows the failure"), Tag.OBSERVE),
        Tag.PRESERVE,
        Submission.NO_EXPECTATION,
        true,
        List.of());
  }

  public static Candidate of(
      Proposal proposal,
      Tag chainTag,
      String expectation,
      boolean described,
      List<String> command) {
    String told = expectation + (described ? "" : "?") + String.join("\0", command);
    String text = Hashes.of(proposal.program().source().bytes());
    CacheKey key = new CacheKey(text, Hashes.of(told), 0, chainTag, CacheKey.Method.JUDGE);
    return new Candidate(proposal, chainTag, expectation, described, command, List.of(), key);
  }

  /**
   * The candidate for a proposal that edits this one.
   *
   * @param judgesRelax whether the oracle can judge {@code relax} edits
   */
  public Candidate followedBy(Proposal next, StoreExpectations stores, boolean judgesRelax) {
    // A probe has no tag of its own for the oracle, so it gets the weakest that the oracle takes.
    Tag tag = next.tag() != Tag.OBSERVE ? next.tag() : judgesRelax ? Tag.RELAX : Tag.REPLACE;
    // Only a test of the output reads this, and such a test never judges relax edits.
    boolean isDescribed =
        judgesRelax
            || tag == Tag.PRESERVE
            || StoreEffects.differOnlyAsExpected(program(), next.program());
    return of(
        next,
        chainTag.weakest(tag),
        stores.of(next.program()),
        isDescribed,
        next.command().isEmpty() ? command : next.command());
  }

  public Program program() {
    return proposal.program();
  }

  /** Whether it is run only to see what happens, and is never kept. */
  public boolean isProbe() {
    return proposal.tag() == Tag.OBSERVE;
  }

  /** Whether the oracle is asked with the extra patience of a final result. */
  public boolean isConfirming() {
    return key.method() == CacheKey.Method.CONFIRM;
  }

  /** Equal for candidates that share their answers, whichever edits led to them. */
  public String identity() {
    return key.text() + key.expectation();
  }

  /** The same candidate, with another account of it for the journal. */
  public Candidate describedAs(Proposal other) {
    return new Candidate(other, chainTag, expectation, described, command, controls, key);
  }

  /** The same text as a probe. */
  public Candidate asProbe(String pass, String hypothesis) {
    return describedAs(new Proposal(program(), pass, List.of(hypothesis), Tag.OBSERVE));
  }

  public Candidate askedBy(CacheKey.Method method) {
    return with(method, key.expectation(), List.of());
  }

  /** The same candidate, which is accepted only if these controls pass on it too. */
  public Candidate guardedBy(List<Control> checked) {
    return with(CacheKey.Method.GUARDED, key.expectation(), checked);
  }

  /** A run of these controls alone. Its answers are filed apart from the oracle's. */
  Candidate checking(List<Control> checked) {
    String conditions = checked.stream().map(Control::condition).collect(joining("\0"));
    return with(CacheKey.Method.CONTROLS, Hashes.of(key.expectation() + conditions), checked);
  }

  private Candidate with(CacheKey.Method method, String told, List<Control> checked) {
    CacheKey other = new CacheKey(key.text(), told, 0, chainTag, method);
    return new Candidate(proposal, chainTag, expectation, described, command, checked, other);
  }

  /** As the oracle gets it: the bytes, without the parsed program. */
  Submission submission() {
    return new Submission(program().source().bytes(), chainTag, expectation, described, command);
  }

  /** Keeps what is needed to make it again, which takes far less memory than a parsed program. */
  Supplier<Candidate> shelved() {
    return later(program().shelved(), chainTag, expectation, described, command);
  }

  private static Supplier<Candidate> later(
      Supplier<Program> program,
      Tag tag,
      String expectation,
      boolean described,
      List<String> command) {
    return () ->
        of(new Proposal(program.get(), "", List.of(), tag), tag, expectation, described, command);
  }
}
