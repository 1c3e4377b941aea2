package dev.irreduce.reducer.internal.stage;

import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.Pass;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The lessons of invalid candidates. Edits are alike if their hypotheses differ only in the names
 * of values and symbols, as "name on %1 = my.alloc does not matter" does from the same for %7. Once
 * two such edits have been invalid, with no success in between, no more are tried.
 *
 * <p>What makes an edit invalid may be some other op, so a lesson lasts only until half of the ops
 * are gone.
 */
final class Mistakes {
  private static final Pattern NAME = Pattern.compile("[%@^][\\w$.#-]+");
  private static final int TOLERATED = 1;

  private final Map<String, Lesson> lessons = new HashMap<>();

  /** The kinds of edit that a verifier has rejected on every op. They stay forbidden. */
  private final Set<String> ruledOut = new HashSet<>();

  /** How many edits were invalid, and how many ops the program had at the latest of them. */
  private record Lesson(int invalid, int ops) {}

  Mistakes copy() {
    Mistakes copy = new Mistakes();
    copy.lessons.putAll(lessons);
    copy.ruledOut.addAll(ruledOut);
    return copy;
  }

  void ruleOut(Set<String> kinds) {
    ruledOut.addAll(kinds);
  }

  void wasInvalid(Pass pass, Edit edit, int ops) {
    lessons.merge(
        kindOf(pass, edit), new Lesson(1, ops), (old, one) -> new Lesson(old.invalid() + 1, ops));
  }

  void worked(Pass pass, Edit edit) {
    if (!lessons.isEmpty()) {
      lessons.remove(kindOf(pass, edit));
    }
  }

  /** Whether the edit would repeat a mistake, in a program of this many ops. */
  boolean forbid(Pass pass, Edit edit, int ops) {
    if (lessons.isEmpty() && ruledOut.isEmpty()) {
      return false;
    }
    String kind = kindOf(pass, edit);
    Lesson lesson = lessons.get(kind);
    return ruledOut.contains(kind)
        || (lesson != null && lesson.invalid() > TOLERATED && ops * 2 > lesson.ops());
  }

  static String kindOf(Pass pass, Edit edit) {
    return pass.name() + " " + NAME.matcher(edit.hypothesis()).replaceAll("");
  }
}
