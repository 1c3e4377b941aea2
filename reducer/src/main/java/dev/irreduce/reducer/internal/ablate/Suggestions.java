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
import dev.irreduce.reducer.internal.io.Yaml;
import dev.irreduce.reducer.internal.pass.DeclaredEdits;
import java.util.EnumSet;
import java.util.Optional;

/** Writes a first manifest, with one variant for each concept in a program. */
public final class Suggestions {
  private final Program program;
  private final DeclaredEdits edits;
  private final StringBuilder text = new StringBuilder();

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
    return "baseline:\n  ttgir: "
        + Yaml.quote(file)
        + "\n  command: "
        + Yaml.quote(command)
        + (command.isEmpty() ? "  # the test; without one, Triton compiles for arch" : "")
        + "\n  target_signal: \"\"\n  arch: "
        + Yaml.quote(arch)
        + "\nvariants:"
        + (suggestions.text.isEmpty() ? " []\n" : "\n" + suggestions.text);
  }

  private void suggest(Op op) {
    if (op.isLoop()) {
      add("loop", op, "unwrap", edits.unwrap(op, 0));
    } else if (op.has(Trait.ASYNC)) {
      add("async copy", op, "delete", edits.delete(op));
    } else if (op.has(Trait.BARRIER)) {
      // A wait that hands its operand on must go on doing so.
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
    if (text.indexOf("id: " + id + "\n") < 0
        && edit.flatMap(made -> Rewriter.apply(program, made.changes()))
            .filter(edited -> edited.faults().isEmpty())
            .isPresent()) {
      text.append(
          """
            - id: %s
              hypothesis: %s
              oracle_mode: %s
              edits:
                - {%s: %s, line: %d}
              result: pending
          """
              .formatted(
                  id,
                  Yaml.quote("the " + concept + " on line " + line + " is not needed"),
                  edit.orElseThrow().tag().label(),
                  kind,
                  Yaml.quote(Source.decode(op.name())),
                  line));
    }
  }
}
