package dev.irreduce.reducer;

import dev.irreduce.parser.Facts;
import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.Program;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.view.Views;
import dev.irreduce.reducer.internal.input.Input;
import dev.irreduce.reducer.internal.input.InputConverter;
import dev.irreduce.reducer.internal.input.LoadSettings;
import dev.irreduce.reducer.internal.io.InputErrors;
import dev.irreduce.reducer.internal.learn.Learner;
import dev.irreduce.reducer.internal.pipeline.DumpLog;
import dev.irreduce.reducer.internal.pipeline.DumpReport;
import dev.irreduce.reducer.internal.pipeline.SectionChoice;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads IR from a file: text in UTF-8, UTF-16 or UTF-32, bytecode, a log or a Markdown page. A
 * loader is immutable; each {@code with} method gives a new one.
 */
public final class Loader {
  final LoadSettings settings;

  private Loader(LoadSettings settings) {
    this.settings = settings;
  }

  /** With the bundled facts. */
  public static Loader standard() {
    return new Loader(LoadSettings.STANDARD);
  }

  /** With these facts about dialects. */
  public Loader withFacts(Facts facts) {
    return with(draft -> draft.facts = Views.table(facts));
  }

  /** Whether to take files byte for byte, converting nothing and skipping no log lines. */
  public Loader withAsIs(boolean asIs) {
    return with(draft -> draft.asIs = asIs);
  }

  /** With an opt tool that prints bytecode as text, and that {@link #learn} asks. */
  public Loader withOpt(String tool) {
    return with(draft -> draft.opt = tool);
  }

  /** Of a dump log, takes the IR before a pass: a name, a section's number, or {@code failed}. */
  public Loader withSectionBefore(String pass) {
    return with(draft -> draft.section = new SectionChoice(pass, draft.section.after()));
  }

  /** Of a dump log, takes the IR after a pass, named as for {@link #withSectionBefore}. */
  public Loader withSectionAfter(String pass) {
    return with(draft -> draft.section = new SectionChoice(draft.section.before(), pass));
  }

  /** With a receiver of remarks, such as that a file was converted or lines were skipped. */
  public Loader withNotes(Consumer<String> notes) {
    return with(draft -> draft.notes = notes);
  }

  private Loader with(Consumer<Draft> change) {
    Draft draft = new Draft();
    change.accept(draft);
    return new Loader(
        new LoadSettings(draft.facts, draft.asIs, draft.opt, draft.section, draft.notes));
  }

  /** A copy of the settings, for a {@code with} method to change. */
  private final class Draft {
    FactTable facts = settings.facts();
    boolean asIs = settings.asIs();
    @Nullable String opt = settings.opt();
    SectionChoice section = settings.section();
    Consumer<String> notes = settings.notes();
  }

  /**
   * Reads the IR in a file. Errors in the IR itself are in {@link Program#problems}.
   *
   * @throws InputException if the file cannot be read, or is not text
   * @throws ParseException if it holds several programs, or is nested too deeply
   */
  public Program load(Path file) throws IOException, InterruptedException {
    InputConverter.Text text = settings.intake().accept(Input.read(file));
    return Views.read(text.source(), settings.facts(), text.lackOfIr().stream().toList());
  }

  /**
   * A facts file of guesses about the ops in these files that this loader's facts do not describe.
   * Each guess is marked, and says where it comes from. The tool of {@link #withOpt} is asked too.
   *
   * @throws InputException if a file cannot be read, or the tool is missing
   * @throws ParseException if a file is malformed
   * @since 0.2.0
   */
  public String learn(List<Path> files) throws IOException, InterruptedException {
    return Learner.factsFile(files, settings);
  }

  /**
   * Reads a text file that is not IR, such as a file of facts, in any form that docs/inputs.md
   * lists for those.
   *
   * @throws InputException if the file cannot be read, or is not text
   * @since 0.2.0
   */
  public String text(Path file) {
    return Input.readText(file, settings.notes()).text();
  }

  /** Lists the sections of a log from {@code --mlir-print-ir-after-all} or the like. */
  public Report sections(Path log) {
    return listSections(log);
  }

  /**
   * Like {@link #sections}, with each section as a value.
   *
   * @since 0.2.0
   */
  public DumpListing listSections(Path log) {
    DumpLog dumps = new DumpLog(Input.readLog(log, settings));
    InputErrors.require(!dumps.sections().isEmpty(), log + ": has no 'IR Dump' headers");
    return new DumpReport(dumps);
  }

  /** Whether a path is a file whose extension says that it holds IR. */
  public static boolean isIrFile(Path file) {
    return Input.isIrFile(file);
  }
}
