package dev.irreduce.reducer.internal.inspect;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.Report;
import dev.irreduce.reducer.internal.diff.OpCount;
import dev.irreduce.reducer.internal.document.LazyReport;
import dev.irreduce.reducer.internal.document.Table;
import dev.irreduce.reducer.internal.document.Text;
import dev.irreduce.reducer.internal.io.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The text and the JSON that {@code reduce inspect} prints. */
public final class InspectionReport {
  private static final int MOST_ROWS = 100;
  private static final int WIDTH = 200;

  private InspectionReport() {}

  /** Reports on each kernel in turn. With {@code isPair}, the two are also put side by side. */
  public static Report of(List<Inspection> kernels, boolean isPair) {
    return new LazyReport(
        () ->
            lines(kernels.stream().map(InspectionReport::text))
                + (isPair ? sideBySide(kernels.get(0), kernels.get(1)) : ""),
        () -> lines(kernels.stream().map(InspectionReport::json)));
  }

  /** Puts kernels of the same name side by side. Two single kernels may have any names. */
  public static Report compared(
      List<Inspection> first, List<Inspection> second, Consumer<String> notes) {
    List<Inspection> others = new ArrayList<>(second);
    List<List<Inspection>> pairs = new ArrayList<>();
    for (Inspection kernel : first) {
      others.stream()
          .filter(
              each -> (first.size() == 1 && second.size() == 1) || name(each).equals(name(kernel)))
          .findFirst()
          .ifPresentOrElse(
              other -> {
                others.remove(other);
                pairs.add(List.of(kernel, other));
              },
              () -> notes.accept(kernel.name() + ": has no counterpart"));
    }
    others.forEach(kernel -> notes.accept(kernel.name() + ": has no counterpart"));
    List<Inspection> paired = pairs.stream().flatMap(List::stream).toList();
    for (Inspection kernel : paired) {
      for (String warning : kernel.warnings()) {
        notes.accept(kernel.name() + ": its stages do not belong together: " + warning);
      }
    }
    return new LazyReport(
        () -> lines(pairs.stream().map(pair -> sideBySide(pair.get(0), pair.get(1)))),
        of(paired, false)::json);
  }

  private static String name(Inspection kernel) {
    return kernel.name().replaceFirst(".*/", "");
  }

  private static String lines(Stream<?> parts) {
    return parts.map(part -> part + "\n").collect(joining());
  }

  private static String text(Inspection kernel) {
    StringBuilder text = new StringBuilder("== " + kernel.name());
    text.append(" (" + String.join(", ", kernel.stages.keySet()) + ")\n");
    for (String warning : kernel.warnings()) {
      text.append("WARNING: these stages do not belong together: " + warning + "\n");
    }
    kernel.ir.ifPresent(ir -> describe(ir, text));
    Table instructions = new Table("instruction", "count");
    kernel.ptx.ifPresent(ptx -> ptx.recognised().forEach(instructions::add));
    section(instructions, text);
    Table facts = new Table("fact", "value");
    kernel.facts().forEach((name, value) -> facts.add(name, shown(value)));
    section(facts, text);
    if (!kernel.unknownBecause.isEmpty()) {
      text.append("Registers and spills are unknown: " + kernel.unknownBecause + ".\n");
    }
    String unknown = String.join(", ", kernel.unrecognised());
    return Text.visible(text + "Unrecognised: " + (unknown.isEmpty() ? "nothing" : unknown) + "\n");
  }

  private static void describe(IrView ir, StringBuilder text) {
    text.append("Functions: " + Text.clip(String.join(", ", ir.functions()), 2000) + "\n");
    section(opsByDialect(ir), text);
    Table layouts = new Table("layout", "kind", "definition");
    for (IrView.Layout each : ir.layouts()) {
      layouts.add(each.name(), each.kind().isEmpty() ? "unrecognised" : each.kind(), each.text());
    }
    section(layouts, text);
    Table conversions = new Table("conversion at line", "in a loop", "source", "from", "to");
    for (IrView.Conversion each : ir.conversions()) {
      conversions.add(
          each.line(), each.inLoop() ? "yes" : "no", each.source(), each.from(), each.to());
    }
    section(conversions, text);
    Table buffers =
        new Table("shared buffer at line", "in a loop", "source", "bytes", "stages", "type");
    for (IrView.Buffer each : ir.buffers()) {
      String inLoop = each.inLoop() ? "yes" : "no";
      String stages = each.stages() == 0 ? "" : "" + each.stages();
      buffers.add(each.line(), inLoop, each.source(), shown(each.bytes()), stages, each.type());
    }
    section(buffers, text);
  }

  private static Table opsByDialect(IrView ir) {
    Map<String, Map<String, Integer>> dialects = new TreeMap<>();
    for (Map.Entry<String, Integer> count : ir.program.opCounts().entrySet()) {
      String name = Source.decode(count.getKey());
      dialects
          .computeIfAbsent(name.replaceFirst("\\..*", ""), key -> new TreeMap<>())
          .put(name, count.getValue());
    }
    Table table = new Table("dialect", "ops", "by name");
    dialects.forEach(
        (dialect, counts) ->
            table.add(
                dialect,
                counts.values().stream().mapToInt(count -> count).sum(),
                counts.entrySet().stream()
                    .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                    .map(op -> op.getKey().replaceFirst("^[^.]*\\.", "") + " " + op.getValue())
                    .collect(joining(", "))));
    return table;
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
  private static String sideBySide(Inspection first, Inspection second) {
    Table table = new Table("", first.name(), second.name(), "change");
    first.facts().forEach((name, value) -> row(table, name, value, second.fact(name)));
    List<OpCount> changes = new ArrayList<>();
    if (first.ir.isPresent() && second.ir.isPresent()) {
      changes.addAll(
          OpCount.changed(first.ir.get().program.opCounts(), second.ir.get().program.opCounts()));
    }
    if (first.ptx.isPresent() && second.ptx.isPresent()) {
      changes.addAll(OpCount.changed(first.ptx.get().recognised(), second.ptx.get().recognised()));
    }
    for (OpCount count : changes) {
      OptionalLong old = OptionalLong.of(count.reference());
      row(table, Source.decode(count.name()), old, OptionalLong.of(count.generated()));
    }
    return Text.visible(table.toString());
  }

  private static void row(Table table, String name, OptionalLong old, OptionalLong now) {
    long change = old.isPresent() && now.isPresent() ? now.orElseThrow() - old.orElseThrow() : 0;
    table.add(name, shown(old), shown(now), change == 0 ? "" : (change > 0 ? "+" : "") + change);
  }

  private static ObjectNode json(Inspection kernel) {
    ObjectNode json = Json.object().put("name", kernel.name());
    ObjectNode files = json.putObject("files");
    kernel.stages.forEach((label, stage) -> files.put(label, stage.source().name()));
    ObjectNode facts = json.putObject("facts");
    kernel
        .facts()
        .forEach((name, value) -> facts.put(name, value.isPresent() ? value.getAsLong() : null));
    kernel.ir.ifPresent(ir -> describe(ir, json));
    kernel.ptx.ifPresent(ptx -> ptx.recognised().forEach(json.putObject("instructions")::put));
    json.set("unrecognised", Json.array(kernel.unrecognised()));
    return json.set("warnings", Json.array(kernel.warnings()));
  }

  private static void describe(IrView ir, ObjectNode json) {
    json.set("functions", Json.array(ir.functions()));
    ObjectNode counts = json.putObject("op_counts");
    ir.program.opCounts().forEach((name, count) -> counts.put(Source.decode(name), count));
    json.putArray("layouts").addAll(ir.layouts().stream().map(Json::tree).toList());
    json.putArray("conversions").addAll(ir.conversions().stream().map(Json::tree).toList());
    json.putArray("shared_buffers").addAll(ir.buffers().stream().map(Json::tree).toList());
  }
}
