package dev.irreduce.reducer.internal.explain;

import dev.irreduce.oracles.Verdict;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.evidence.Conditions;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/**
 * One way to change a program. The changed text is made only when it is needed.
 *
 * @param label completes "still fails", as "with i64" and "without it" do
 * @param question variations of one subject with the same question are attempts at the same change,
 *     so the first valid one is enough
 * @param program gives nothing if the change cannot be made
 * @param sequel proposes second changes, once the test has answered this one
 */
record Variation(
    Topic topic,
    String label,
    String question,
    Supplier<Optional<Program>> program,
    BiConsumer<Variations, Verdict> sequel) {
  static final BiConsumer<Variations, Verdict> NO_SEQUEL = (next, verdict) -> {};

  /**
   * What is varied. The calls go round the topics, so that each gets a few.
   *
   * @param subject in words, such as "The type i32"
   * @param delay the round in which its first variation is due
   * @param pace the rounds between its variations
   */
  record Topic(String subject, double delay, double pace) {}

  /** This variation as the second of a pair. */
  Variation after(Variation first) {
    String subject =
        first.topic.subject
            + " "
            + first.label
            + Conditions.THEN
            + Character.toLowerCase(topic.subject.charAt(0))
            + topic.subject.substring(1);
    return new Variation(new Topic(subject, 0, topic.pace), label, question, program, NO_SEQUEL);
  }
}
