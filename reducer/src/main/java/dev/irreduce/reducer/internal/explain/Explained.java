package dev.irreduce.reducer.internal.explain;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.irreduce.reducer.Explanation;
import dev.irreduce.reducer.internal.document.Text;
import dev.irreduce.reducer.internal.evidence.Conditions;
import dev.irreduce.reducer.internal.io.Json;
import dev.irreduce.reducer.internal.report.ConditionSection;
import java.nio.file.Path;
import java.util.List;

/**
 * An explanation as the library and the command line give it.
 *
 * @param calls how many processes it took this time
 */
record Explained(Path folder, Conditions found, int calls) implements Explanation {
  @Override
  public List<String> conditions() {
    return ConditionSection.sentences(found);
  }

  @Override
  public List<String> caveats() {
    return found.caveats();
  }

  @Override
  public List<Explanation.Variant> variants() {
    return found.variants().stream()
        .map(each -> new Explanation.Variant(fileOf(each), each.change(), each.verdict()))
        .toList();
  }

  private Path fileOf(Conditions.Tried variant) {
    return folder.resolve(variant.file()).toAbsolutePath();
  }

  @Override
  public String summary() {
    return ConditionSection.summary(found, folder);
  }

  @Override
  public String json() {
    ObjectNode line =
        Json.object()
            .put("event", "explained")
            .put("run_dir", folder.toString())
            .put("calls", calls)
            .put("rejected", found.rejected())
            .put("untried", found.untried());
    line.set("conditions", Json.array(conditions()));
    line.set("caveats", Json.array(caveats()));
    ArrayNode variants = line.putArray("variants");
    for (Conditions.Tried each : found.variants()) {
      variants
          .addObject()
          .put("file", fileOf(each).toString())
          .put("change", each.change())
          .put("verdict", Text.label(each.verdict()))
          .put("signature", ConditionSection.signatureOf(each))
          .put("call", each.call());
    }
    return line + "\n";
  }
}
