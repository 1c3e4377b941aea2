package dev.irreduce.reducer.internal.timing;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.irreduce.reducer.PassStudy;
import dev.irreduce.reducer.PassStudy.Effect;
import dev.irreduce.reducer.PassStudy.Row;
import dev.irreduce.reducer.PassStudy.Status;
import dev.irreduce.reducer.internal.document.Text;
import dev.irreduce.reducer.internal.io.Json;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** The result of a study: as values, as text for people, and as JSON. */
record StudyReport(Study study, List<Effect> effects) implements PassStudy.Result {
  private List<TimedVariant> variants() {
    return Stream.of(List.of(study.base), study.singles, List.of(study.opposite))
        .flatMap(List::stream)
        .toList();
  }

  @Override
  public List<Row> rows() {
    return variants().stream().map(this::row).toList();
  }

  private Row row(TimedVariant variant) {
    return new Row(
        variant.name(),
        variant.status(),
        variant.minMs(),
        variant.minMs().isPresent()
            ? OptionalDouble.of(study.ratio(variant))
            : OptionalDouble.empty(),
        variant.checked().pageFaults(),
        variant.checked().peakBytes());
  }

  @Override
  public double noiseRatio() {
    return study.noise();
  }

  private List<String> factorsWithoutEffect() {
    return study.factors.stream()
        .filter(factor -> effects.stream().noneMatch(effect -> effect.passes().contains(factor)))
        .toList();
  }

  @Override
  public String summary() {
    String base = study.base.name();
    int width = variants().stream().mapToInt(each -> each.name().length()).reduce(40, Math::max);
    String line = "%-" + width + "s%10s%10s  %s\n";
    StringBuilder text =
        new StringBuilder(line.formatted("variant", "min ms", "vs " + base, "result"));
    for (TimedVariant variant : variants()) {
      boolean ran = variant.minMs().isPresent();
      String time = ran ? String.format(Locale.ROOT, "%.2f", variant.minMs().orElseThrow()) : "-";
      String ratio = ran ? EffectFinder.times(study.ratio(variant)) : "-";
      text.append(line.formatted(variant.name(), time, ratio, variant.result()));
    }
    for (int i = 0; i < effects.size(); i++) {
      text.append("\nFinding " + (i + 1) + ": " + effects.get(i).summary() + "\n");
      effects.get(i).details().forEach(detail -> text.append("  " + detail + "\n"));
    }
    if (study.base.status() != Status.OK) {
      text.append("\n" + base + " itself is WRONG, so times are not judged.\n");
    } else {
      List<String> idle = factorsWithoutEffect();
      text.append(effects.isEmpty() ? "\nNo finding. " : "\n")
          .append(base + " differs from itself by up to " + EffectFinder.times(noiseRatio()))
          .append(idle.isEmpty() ? ".\n" : ". Noise: " + String.join(", ", idle) + "\n");
    }
    return Text.visible(text.toString());
  }

  @Override
  public String json() {
    ObjectNode json = Json.object().put("noise_ratio", noiseRatio());
    json.putArray("variants").addAll(variants().stream().map(this::json).toList());
    ArrayNode pairs = json.putArray("pairs");
    study.pairs.forEach(
        pair -> pairs.add(json(pair.variant()).put("interact", study.interacts(pair))));
    ArrayNode findings = json.putArray("findings");
    effects.forEach(each -> findings.add(Json.tree(each)));
    return json.set("noise", Json.array(factorsWithoutEffect())) + "\n";
  }

  private ObjectNode json(TimedVariant variant) {
    return Json.tree(row(variant)).put("result", variant.result());
  }
}
