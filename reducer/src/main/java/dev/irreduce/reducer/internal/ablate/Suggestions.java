package dev.irreduce.reducer.internal.ablate;

import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.internal.triton.Triton;
import dev.irreduce.parser.internal.edit.Rewriter;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import dev.irreduce.reducer.internal.edit.EditPolicy;
import dev.irreduce.reducer.internal.pass.DeclaredEdits;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** Writes a first manifest, with one variant for each concept in a program. */
public final class Suggestions {
  private final Program program;
  private final DeclaredEdits edits;
  private final Map<String, Map<String, Object>> variantsById = new LinkedHashMap<>();

  private Suggestions(Program program) {
    this.program = program;
    edits =
        new DeclaredEdits(
            new EditContext(program, new EditPolicy(program, EnumSet.allOf(Tag.class), true)));
  }

  /**
   * The manifest's text.
   *
   * @param file the program's path from the manifest's folder
   * @param command the test, or empty
   */
  public static String of(Program program, String file, String command) {
    String arch = Triton.targetOf(program.source().raw()).orElse("");
    Suggestions suggestions = new Suggestions(program);
    program.ops().forEach(suggestions::suggest);
    Map<String, Object> manifest =
        fields(
            "baseline",
                fields("ttgir", file, "command", command, "target_signal", "", "arch", arch),
            "variants", List.copyOf(suggestions.variantsById.values()));
    DumperOptions style = new DumperOptions();
    style.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
    style.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
    style.setSplitLines(false);
    return (command.isEmpty()
            ? "# Put the test in 'command'. Without one, Triton compiles for 'arch'.\n"
            : "")
        + new Yaml(style).dump(manifest);
  }

  /** A map that keeps its order, from names and values in turn. */
  private static Map<String, Object> fields(Object... namesAndValues) {
    Map<String, Object> fields = new LinkedHashMap<>();
    for (int at = 0; at < namesAndValues.length; at += 2) {
      fields.put(namesAndValues[at].toString(), namesAndValues[at + 1]);
    }
    return fields;
  }

  private void suggest(Op op) {
    if (op.isLoop()) {
      add("loop", op, "unwrap", edits.unwrap(op, 0));
    } else if (op.has(Trait.ASYNC)) {
      add("async copy", op, "delete", edits.delete(op));
    } else if (op.has(Trait.BARRIER)) {
      // A wait may return its operand. Then the users of its result get the operand directly.
      Optional<Edit> forward =
          op.results().stream()
              .filter(result -> !result.uses().isEmpty())
              .limit(1)
              .flatMap(
                  result ->
                      op.uses().stream()
                          .flatMap(use -> edits.forward(result, use.value()).stream()))
              .findFirst();
      add(
          "barrier",
          op,
          forward.isPresent() ? "forward" : "delete",
          forward.or(() -> edits.delete(op)));
    } else if (op.has(Trait.RELAYOUT)) {
      add("layout conversion", op, "delete", edits.delete(op));
    } else if (op.has(Trait.STORE)) {
      add("store", op, "delete", edits.delete(op));
    }
    add("mask", op, "unmask", edits.unmask(op));
  }

  private void add(String concept, Op op, String kind, Optional<Edit> edit) {
    int line = program.source().line(op.span().start());
    String id = concept.replace(' ', '-') + "-" + line;
    if (!variantsById.containsKey(id)
        && edit.flatMap(made -> Rewriter.apply(program, made.changes()))
            .filter(edited -> edited.faults().isEmpty())
            .isPresent()) {
      variantsById.put(
          id,
          fields(
              "id",
              id,
              "hypothesis",
              "the " + concept + " on line " + line + " is not needed",
              "oracle_mode",
              edit.orElseThrow().tag().label(),
              "edits",
              List.of(fields(kind, Source.decode(op.name()), "line", line)),
              "result",
              "pending"));
    }
  }
}
