package dev.irreduce.reducer.internal.ablate;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.document.Document;
import dev.irreduce.reducer.internal.document.Table;
import dev.irreduce.reducer.internal.document.Text;
import dev.irreduce.reducer.internal.evidence.Run;
import dev.irreduce.reducer.internal.io.Json;
import dev.irreduce.reducer.internal.report.Concepts;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The report of an ablation: a row for each variant, the smallest variant that still fails, and
 * which concepts that one kept and lost.
 */
public record AblationReport(Ablation ablation, Run run) {
  private static final int MOST_NAMES = 30;

  public String markdown() {
    Table matrix = new Table("variant", "hypothesis", "oracle", "result", "target signal", "kept?");
    for (Ablation.Row row : ablation.rows()) {
      Variant variant = row.variant();
      matrix.add(
          variant.id(),
          variant.hypothesis(),
          variant.chainTag().label(),
          row.result().label(),
          Text.clip(row.outcome().signature(), 60),
          row.isKept() ? "yes" : row.outcome().holds() ? "no: " + row.objection() : "no");
    }
    Variant smallest = ablation.smallest();
    Document page = new Document("Ablation of " + run.header().input().name());
    page.table(matrix)
        .paragraph(
            "Smallest survivor: "
                + smallest.id()
                + ", with "
                + smallest.program().ops().size()
                + " of "
                + baseline().ops().size()
                + " ops, in "
                + smallest.fileIn(run.folder(), run.header()));
    concepts().addTo(page, MOST_NAMES);
    return page.markdown();
  }

  public ObjectNode json(Path output) {
    ObjectNode json =
        Json.object()
            .put("event", "ablation")
            .put("smallest", ablation.smallest().id())
            .put("output", output.toString())
            .put("run_dir", run.folder().toString());
    ArrayNode rows = json.putArray("variants");
    for (Ablation.Row row : ablation.rows()) {
      Variant variant = row.variant();
      rows.addObject()
          .put("id", variant.id())
          .put("hypothesis", variant.hypothesis())
          .put("oracle_mode", variant.chainTag().label())
          .put("result", row.result().label())
          .put("signature", row.outcome().signature())
          .put("kept", row.isKept())
          .put("ops", variant.program().ops().size())
          .put("file", variant.fileIn(run.folder(), run.header()).toString())
          .put("warning", variant.warning());
    }
    Concepts concepts = concepts();
    for (boolean present : List.of(true, false)) {
      json.set(
          present ? "present" : "removed",
          Json.array(
              Stream.concat(concepts.kinds().stream(), concepts.ops().stream())
                  .filter(count -> count.isPresent() == present)
                  .map(Concepts.Count::name)
                  .toList()));
    }
    return json;
  }

  private Program baseline() {
    return ablation.rows().get(0).variant().program();
  }

  private Concepts concepts() {
    return Concepts.between(baseline(), ablation.smallest().program());
  }
}
