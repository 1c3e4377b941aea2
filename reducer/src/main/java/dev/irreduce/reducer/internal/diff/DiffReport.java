package dev.irreduce.reducer.internal.diff;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.Diff.Finding;
import dev.irreduce.reducer.Diff.Finding.Severity;
import dev.irreduce.reducer.Diff.Finding.Status;
import dev.irreduce.reducer.internal.document.Document;
import dev.irreduce.reducer.internal.document.Table;
import dev.irreduce.reducer.internal.document.Text;
import dev.irreduce.reducer.internal.io.Json;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The report of {@code reduce diff}, as Markdown and as JSON. */
public final class DiffReport {
  private static final int MOST_ROWS = 200;
  private static final int MOST_ITEMS = 25;

  private DiffReport() {}

  /** With {@code asVariants}, a table of verdicts comes first, and each review has a heading. */
  public static String markdown(String title, List<Review> reviews, boolean asVariants) {
    Document page = new Document("IR Diff Report: " + title);
    if (asVariants) {
      Table table = new Table("Variant", "Verdict");
      reviews.forEach(review -> table.add(review.name(), review.verdict()));
      page.table(table);
    }
    for (Review review : reviews) {
      if (asVariants) {
        page.heading("Variant: " + review.name());
      }
      add(page, review);
    }
    return "VERDICT: " + Review.worst(reviews) + "\n\n" + page.markdown();
  }

  private static void add(Document page, Review review) {
    page.heading("Inputs")
        .paragraph("Reference: " + review.referenceFile())
        .paragraph("Generated: " + review.generatedFile());
    page.heading("IR Validation");
    if (review.problems().isEmpty()) {
      page.paragraph("Both files parse, and every use is resolved.");
      analyse(page, review);
    } else {
      page.code("text", String.join("\n", review.problems()));
    }
    page.heading("Verdict").paragraph(review.verdict().name());
    review.owner().ifPresent(owner -> page.paragraph("owner: " + owner));
    list(page, "Action Items", review, Finding::blocks);
    list(
        page,
        "Known Gaps Accepted / Notes",
        review,
        finding -> finding.severity() == Severity.WARN);
  }

  private static void analyse(Document page, Review review) {
    List<Finding> worstFirst =
        review.findings().stream().sorted(Comparator.comparing(Finding::severity)).toList();
    page.heading("Automated Diff");
    if (review.lines().isEmpty()) {
      page.paragraph("The dataflow is the same.");
    } else {
      page.paragraph(
          "The ops that differ, with their lines in the reference (-) and in the generated file"
              + " (+):");
      page.code("diff", Text.head(String.join("\n", review.lines()), MOST_ROWS, 1 << 16));
    }

    Table counts = new Table("Op", "Reference", "Generated", "Match");
    for (OpCount count : review.counts()) {
      String match = count.reference() == count.generated() ? "yes" : "no";
      counts.add(Source.decode(count.name()), count.reference(), count.generated(), match);
    }
    page.heading("Structural Comparison").table(counts);

    Table checklist =
        new Table(
            "#", "Item", "Reference value", "Generated value", "Status", "Severity", "Action");
    for (Finding finding : worstFirst) {
      checklist.add(
          checklist.size() + 1,
          finding.item(),
          at(finding.referenceLine(), finding.reference()),
          at(finding.generatedLine(), finding.generated()),
          finding.status(),
          finding.severity(),
          finding.action());
    }
    if (checklist.size() == 0) {
      checklist.add(1, "dataflow", "-", "-", Status.MATCH, Severity.INFO, "None");
    }
    page.heading("Checklist Diff").table(checklist.abridged(MOST_ROWS, 400));

    Optional<String> where =
        review.divergence().map(first -> places(review, first) + ": " + first.item());
    page.heading("Root Cause Analysis")
        .paragraph(
            where
                .map("The programs first diverge at %s."::formatted)
                .orElse("The programs do not diverge."));

    Table impact = new Table("Difference", "Correctness impact", "Performance impact", "Blocking?");
    for (Finding finding : worstFirst) {
      if (finding.severity() != Severity.INFO && impact.size() < MOST_ITEMS) {
        String results = finding.onlySpeed() ? "none expected" : "may change results";
        impact.add(
            finding.item(),
            finding.status() == Status.SEMANTIC_EQUIV ? "rounding at most" : results,
            finding.onlySpeed() ? "possible" : "not assessed",
            finding.blocks() ? "yes" : "no");
      }
    }
    page.heading("Impact Assessment");
    if (impact.size() == 0) {
      page.paragraph("None.");
    } else {
      page.table(impact);
    }
  }

  private static String at(int line, String text) {
    return line == 0 ? text : "line " + line + ": " + text;
  }

  private static String places(Review review, Finding finding) {
    return Stream.of(
            review.referenceFile() + ":" + finding.referenceLine(),
            review.generatedFile() + ":" + finding.generatedLine())
        .filter(place -> !place.endsWith(":0"))
        .collect(joining(" and "));
  }

  private static void list(
      Document page, String heading, Review review, Predicate<Finding> wanted) {
    List<String> items =
        review.findings().stream().filter(wanted).map(each -> sentence(review, each)).toList();
    if (!items.isEmpty()) {
      page.subheading(heading).numbered(items.subList(0, Math.min(MOST_ITEMS, items.size())));
    }
    if (items.size() > MOST_ITEMS) {
      page.paragraph("And " + Text.number(items.size() - MOST_ITEMS) + " more.");
    }
  }

  /** Says what a finding is, where it is, and what to do about it. */
  private static String sentence(Review review, Finding finding) {
    String places = places(review, finding);
    Optional<String> cause = finding.cause().map(each -> Text.label(each).replace('_', ' '));
    boolean noAction = finding.action().equals("None") || finding.action().isEmpty();
    return finding.item()
        + (places.isEmpty() ? ". " : ", at " + places + ". ")
        + cause.map("The policy says %s: "::formatted).orElse("")
        + (noAction ? finding.status() : finding.action())
        + ".";
  }

  public static ObjectNode json(List<Review> reviews) {
    ObjectNode json = Json.object().put("verdict", Review.worst(reviews).name());
    ArrayNode variants = json.putArray("variants");
    for (Review review : reviews) {
      ObjectNode variant =
          variants
              .addObject()
              .put("name", review.name())
              .put("reference", review.referenceFile())
              .put("generated", review.generatedFile())
              .put("verdict", review.verdict().name());
      review.owner().ifPresent(owner -> variant.put("owner", owner));
      variant.set("problems", Json.array(review.problems()));
      review.divergence().ifPresent(first -> variant.set("first_divergence", json(first)));
      ArrayNode findings = variant.putArray("findings");
      review.findings().stream()
          .filter(finding -> finding.status() != Status.MATCH)
          .forEach(finding -> findings.add(json(finding)));
    }
    return json;
  }

  private static ObjectNode json(Finding finding) {
    ObjectNode json = Json.tree(finding).remove(List.of("only_speed", "cause"));
    return json.put("status", finding.status().name()).put("severity", finding.severity().name());
  }
}
