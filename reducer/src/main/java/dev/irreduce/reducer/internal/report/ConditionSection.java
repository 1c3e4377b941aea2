package dev.irreduce.reducer.internal.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.irreduce.oracles.Verdict;
import dev.irreduce.reducer.internal.document.DisplayLimits;
import dev.irreduce.reducer.internal.document.Document;
import dev.irreduce.reducer.internal.document.Table;
import dev.irreduce.reducer.internal.document.Text;
import dev.irreduce.reducer.internal.evidence.Conditions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** Puts an explanation into words, for the report and for the terminal. */
public final class ConditionSection {
  private static final List<String> HEADINGS =
      List.of(
          "What made a difference:",
          "Two changes together:",
          "What made no difference, as far as it could be tried:");

  private static final String WITH = "with ";

  private ConditionSection() {}

  /** One sentence for each thing that was varied. Those that mattered come first. */
  public static List<String> sentences(Conditions found) {
    return lists(found).values().stream().flatMap(List::stream).toList();
  }

  /** The sentences under their headings. A heading with none is left out. */
  private static Map<String, List<String>> lists(Conditions found) {
    Map<String, List<String>> lists = new LinkedHashMap<>();
    HEADINGS.forEach(heading -> lists.put(heading, new ArrayList<>()));
    for (List<Conditions.Tried> variants :
        found.variants().stream()
            .collect(groupingBy(Conditions.Tried::subject, LinkedHashMap::new, toList()))
            .values()) {
      boolean mattered = variants.stream().anyMatch(ConditionSection::matters);
      int heading = variants.get(0).changesTwoThings() ? 1 : mattered ? 0 : 2;
      requireNonNull(lists.get(HEADINGS.get(heading))).add(sentence(variants));
    }
    lists.values().removeIf(List::isEmpty);
    return lists;
  }

  private static boolean matters(Conditions.Tried variant) {
    return switch (variant.verdict()) {
      case WEAKENS, DISAPPEARS, CHANGES, TIMEOUT -> true;
      case SURVIVES, INVALID, INCONCLUSIVE -> false;
    };
  }

  /** Such as "The type i32: still fails with i16 (31) and i64 (32); passes with index (33)." */
  private static String sentence(List<Conditions.Tried> variants) {
    StringJoiner clauses = new StringJoiner("; ", variants.get(0).subject() + ": ", ".");
    variants.stream()
        .collect(groupingBy(Conditions.Tried::verdict, TreeMap::new, toList()))
        .forEach((verdict, same) -> clauses.add(verb(verdict) + " " + listOf(same)));
    return clauses.toString();
  }

  private static String verb(Verdict verdict) {
    return switch (verdict) {
      case SURVIVES -> "still fails";
      case WEAKENS -> "fails less often";
      case DISAPPEARS -> "passes";
      case CHANGES -> "fails in another way";
      case INVALID -> "is invalid";
      case TIMEOUT -> "times out";
      case INCONCLUSIVE -> "could not be tested";
    };
  }

  private static String listOf(List<Conditions.Tried> variants) {
    StringBuilder list = new StringBuilder();
    for (int i = 0; i < variants.size(); i++) {
      String label = variants.get(i).label();
      boolean repeats =
          i > 0 && label.startsWith(WITH) && variants.get(i - 1).label().startsWith(WITH);
      list.append(i == 0 ? "" : i == variants.size() - 1 ? " and " : ", ")
          .append(repeats ? label.substring(WITH.length()) : label)
          .append(" (")
          .append(variants.get(i).call())
          .append(')');
    }
    return list.toString();
  }

  public static String signatureOf(Conditions.Tried variant) {
    return Summary.withoutScratchFolders(variant.signature());
  }

  /** What was and was not tried, and where the witnesses are. */
  private static List<String> scope(Conditions found, Path folder) {
    List<String> lines = new ArrayList<>();
    if (!found.variants().isEmpty()) {
      Conditions.Tried first = found.variants().get(0);
      lines.add(
          "Ran "
              + Text.count(found.variants().size(), "variant")
              + ". A number in brackets names a variant: ("
              + first.call()
              + ") is "
              + folder.resolve(first.file())
              + ".");
    } else if (found.caveats().isEmpty()) {
      lines.add("No variant was run.");
    }
    if (found.rejected() > 0) {
      lines.add("Not run, as the opt tool found them invalid: " + found.rejected() + ".");
    }
    if (found.untried() > 0) {
      lines.add(
          "Not run, as the limit of "
              + Text.count(found.maxCalls(), "call")
              + " was reached: "
              + found.untried()
              + ". 'reduce explain --max-calls N' goes further.");
    }
    lines.addAll(found.caveats());
    return lines;
  }

  /** What {@code reduce explain} prints. */
  public static String summary(Conditions found, Path folder) {
    StringBuilder text = new StringBuilder();
    lists(found)
        .forEach(
            (heading, sentences) -> {
              text.append(heading).append('\n');
              sentences.forEach(sentence -> text.append("  ").append(sentence).append('\n'));
              text.append('\n');
            });
    scope(found, folder).forEach(line -> text.append(line).append('\n'));
    return Text.visible(text + "Report:   " + folder.resolve("report.md") + " (and .html)\n");
  }

  static void addTo(Document page, Conditions found, DisplayLimits limits) {
    page.heading("Conditions");
    page.paragraph(
        "The reproducer was changed in one place at a time, or in two, and tested again. "
            + String.join(" ", scope(found, Path.of(""))));
    lists(found)
        .forEach(
            (heading, sentences) -> {
              int more = sentences.size() - limits.rows();
              page.paragraph(heading).points(sentences.stream().limit(limits.rows()).toList());
              if (more > 0) {
                page.paragraph("There are " + more + " more; 'reduce explain' prints them all.");
              }
            });
    Table others = new Table("file", "the other failure");
    found.with(Verdict.CHANGES).forEach(each -> others.add(each.file(), each.signature()));
    if (others.size() > 0) {
      page.table(limits.fit(others));
    }
  }
}
