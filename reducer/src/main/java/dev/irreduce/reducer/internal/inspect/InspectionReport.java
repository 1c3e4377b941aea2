package dev.irreduce.reducer.internal.inspect;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.document.Table;
import dev.irreduce.reducer.internal.document.Text;
import dev.irreduce.reducer.internal.io.Json;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The output of {@code reduce inspect}. */
final class InspectionReport {
  private static final int MOST_ROWS = 100;
  private static final int WIDTH = 200;

  private InspectionReport() {}

  static String text(Inspection kernel) {
    StringBuilder text = new StringBuilder("== " + kernel.name());
    text.append(
        kernel.stages().keySet().stream()
            .map(KernelStage::label)
            .collect(joining(", ", " (", ")\n")));
    kernel
        .warnings()
        .forEach(
            warning ->
                text.append("WARNING: these stages do not belong together: ")
                    .append(warning)
                    .append('\n'));
    kernel.ir().ifPresent(ir -> describe(ir, text));
    kernel
        .ptx()
        .ifPresent(
            ptx -> {
              Table table = new Table("instruction", "count");
              ptx.recognised().forEach(table::add);
              section(table, text);
            });
    Table facts = new Table("fact", "value");
    kernel.facts().forEach((name, value) -> facts.add(name, shown(value)));
    section(facts, text);
    if (!kernel.unknownBecause().isEmpty()) {
      text.append("Registers and spills are unknown: ")
          .append(kernel.unknownBecause())
          .append(".\n");
    }
    List<String> unknown = kernel.unrecognised();
    return Text.visible(
        text
            + "Unrecognised: "
            + (unknown.isEmpty() ? "nothing" : String.join(", ", unknown))
            + "\n");
  }

  private static void describe(IrView ir, StringBuilder text) {
    text.append("Functions: ")
        .append(Text.clip(String.join(", ", ir.functions()), 2000))
        .append('\n');
    Table ops = new Table("dialect", "ops", "by name");
    byDialect(ir)
        .forEach(
            (dialect, counts) ->
                ops.add(
                    dialect,
                    counts.values().stream().mapToInt(count -> count).sum(),
                    counts.entrySet().stream()
                        .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                        .map(
                            entry ->
                                entry.getKey().replaceFirst("^[^.]*\\.", "")
                                    + " "
                                    + entry.getValue())
                        .collect(joining(", "))));
    section(ops, text);
    Table layouts = new Table("layout", "kind", "definition");
    ir.layouts()
        .forEach(
            each ->
                layouts.add(
                    each.name(),
                    each.kind().isEmpty() ? "unrecognised" : each.kind(),
                    each.text()));
    section(layouts, text);
    Table conversions = new Table("conversion at line", "in a loop", "source", "from", "to");
    ir.conversions()
        .forEach(
            each ->
                conversions.add(
                    each.line(),
                    each.inLoop() ? "yes" : "no",
                    each.source(),
                    each.from(),
                    each.to()));
    section(conversions, text);
    Table buffers =
        new Table("shared buffer at line", "in a loop", "source", "bytes", "stages", "type");
    ir.buffers()
        .forEach(
            each ->
                buffers.add(
                    each.line(),
                    each.inLoop() ? "yes" : "no",
                    each.source(),
                    shown(each.bytes()),
                    each.stages() == 0 ? "" : each.stages(),
                    each.type()));
    section(buffers, text);
  }

  private static Map<String, Map<String, Integer>> byDialect(IrView ir) {
    Map<String, Map<String, Integer>> dialects = new TreeMap<>();
    ir.opCounts()
        .forEach(
            (name, count) ->
                dialects
                    .computeIfAbsent(
                        Source.decode(name.replaceFirst("\\..*", "")), key -> new TreeMap<>())
                    .put(Source.decode(name), count));
    return dialects;
  }

  private static void section(Table table, StringBuilder text) {
    if (table.size() > 0) {
      text.append('\n').append(table.abridged(MOST_ROWS, WIDTH));
    }
  }

  private static String shown(OptionalLong value) {
    return value.isPresent() ? Long.toString(value.orElseThrow()) : "unknown";
  }

  /** Every fact of two kernels, and the ops and instructions whose counts differ. */
  static String sideBySide(Inspection first, Inspection second) {
    Table table = new Table("", first.name(), second.name(), "change");
    Map<String, OptionalLong> others = second.facts();
    first
        .facts()
        .forEach(
            (name, value) ->
                row(table, name, value, others.getOrDefault(name, OptionalLong.empty())));
    List<Function<Inspection, Optional<Map<String, Integer>>>> kinds =
        List.of(each -> each.ir().map(IrView::opCounts), each -> each.ptx().map(Ptx::recognised));
    for (Function<Inspection, Optional<Map<String, Integer>>> kind : kinds) {
      if (kind.apply(first).isPresent() && kind.apply(second).isPresent()) {
        Map<String, Integer> old = kind.apply(first).orElseThrow();
        Map<String, Integer> now = kind.apply(second).orElseThrow();
        Stream.concat(old.keySet().stream(), now.keySet().stream())
            .distinct()
            .sorted()
            .filter(name -> !Objects.equals(old.get(name), now.get(name)))
            .forEach(
                name ->
                    row(
                        table,
                        Source.decode(name),
                        OptionalLong.of(old.getOrDefault(name, 0)),
                        OptionalLong.of(now.getOrDefault(name, 0))));
      }
    }
    return Text.visible(table.toString());
  }

  private static void row(Table table, String name, OptionalLong old, OptionalLong now) {
    long change = old.isPresent() && now.isPresent() ? now.orElseThrow() - old.orElseThrow() : 0;
    table.add(name, shown(old), shown(now), change == 0 ? "" : (change > 0 ? "+" : "") + change);
  }

  static ObjectNode json(Inspection kernel) {
    ObjectNode json = Json.object().put("name", kernel.name());
    ObjectNode files = json.putObject("files");
    kernel.stages().forEach((stage, source) -> files.put(stage.label(), source.name()));
    ObjectNode facts = json.putObject("facts");
    kernel
        .facts()
        .forEach(
            (name, value) ->
                facts.put(name, value.isPresent() ? Long.valueOf(value.orElseThrow()) : null));
    kernel.ir().ifPresent(ir -> describe(ir, json));
    kernel.ptx().ifPresent(ptx -> ptx.recognised().forEach(json.putObject("instructions")::put));
    json.set("unrecognised", Json.array(kernel.unrecognised()));
    return json.set("warnings", Json.array(kernel.warnings()));
  }

  private static void describe(IrView ir, ObjectNode json) {
    json.set("functions", Json.array(ir.functions()));
    ObjectNode counts = json.putObject("op_counts");
    ir.opCounts().forEach((name, count) -> counts.put(Source.decode(name), count));
    ArrayNode layouts = json.putArray("layouts");
    ir.layouts()
        .forEach(
            each ->
                layouts
                    .addObject()
                    .put("name", each.name())
                    .put("kind", each.kind())
                    .put("text", each.text()));
    ArrayNode conversions = json.putArray("conversions");
    ir.conversions()
        .forEach(
            each ->
                conversions
                    .addObject()
                    .put("line", each.line())
                    .put("from", each.from())
                    .put("to", each.to())
                    .put("source", each.source())
                    .put("in_loop", each.inLoop()));
    ArrayNode buffers = json.putArray("shared_buffers");
    for (IrView.Buffer each : ir.buffers()) {
      ObjectNode buffer =
          buffers
              .addObject()
              .put("line", each.line())
              .put("type", each.type())
              .put("stages", each.stages())
              .put("source", each.source())
              .put("in_loop", each.inLoop());
      each.bytes().ifPresent(bytes -> buffer.put("bytes", bytes));
    }
  }
}
