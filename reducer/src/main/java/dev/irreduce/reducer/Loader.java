package dev.irreduce.reducer;

import dev.irreduce.parser.Facts;
import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.Program;
import dev.irreduce.parser.internal.view.Views;
import dev.irreduce.reducer.internal.input.Input;
import dev.irreduce.reducer.internal.input.Intake;
import dev.irreduce.reducer.internal.input.Loading;
import dev.irreduce.reducer.internal.io.InputErrors;
import dev.irreduce.reducer.internal.pipeline.DumpLog;
import dev.irreduce.reducer.internal.pipeline.DumpReport;
import dev.irreduce.reducer.internal.pipeline.SectionChoice;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * Reads files as people have them: in any encoding, as bytecode, or within a log or a Markdown
 * page. It never changes; each {@code with} method gives a new one.
 */
public final class Loader {
  final Loading settings;

  private Loader(Loading settings) {
    this.settings = settings;
  }

  /** With the bundled facts. */
  public static Loader standard() {
    return new Loader(Loading.STANDARD);
  }

  /** With these facts about dialects. */
  public Loader withFacts(Facts facts) {
    return new Loader(
        new Loading(
            Views.table(facts),
            settings.asIs(),
            settings.opt(),
            settings.section(),
            settings.notes()));
  }

  /** Whether to take files byte for byte, converting nothing and skipping no log lines. */
  public Loader withAsIs(boolean asIs) {
    return new Loader(
        new Loading(settings.facts(), asIs, settings.opt(), settings.section(), settings.notes()));
  }

  /** With an opt tool that prints bytecode as text. */
  public Loader withOpt(String tool) {
    return new Loader(
        new Loading(settings.facts(), settings.asIs(), tool, settings.section(), settings.notes()));
  }

  /** Of a dump log, takes the IR before a pass: a name, a section's number, or {@code failed}. */
  public Loader withSectionBefore(String pass) {
    return with(new SectionChoice(pass, settings.section().after()));
  }

  /** Likewise, the IR after it. */
  public Loader withSectionAfter(String pass) {
    return with(new SectionChoice(settings.section().before(), pass));
  }

  private Loader with(SectionChoice section) {
    return new Loader(
        new Loading(settings.facts(), settings.asIs(), settings.opt(), section, settings.notes()));
  }

  /** With a receiver of remarks, such as that a file was converted or lines were skipped. */
  public Loader withNotes(Consumer<String> notes) {
    return new Loader(
        new Loading(settings.facts(), settings.asIs(), settings.opt(), settings.section(), notes));
  }

  /**
   * Reads the IR in a file. What is wrong with that is in {@link Program#problems}.
   *
   * @throws InputException if the file cannot be read, or is no text
   * @throws ParseException if it holds several programs, or is nested too deeply
   */
  public Program load(Path file) throws IOException, InterruptedException {
    Intake.Text text = settings.intake().accept(Input.read(file));
    return Views.read(text.source(), settings.facts(), text.lackOfIr().stream().toList());
  }

  /** Lists the sections of a log from {@code --mlir-print-ir-after-all} or the like. */
  public Report sections(Path log) {
    DumpLog dumps = new DumpLog(Input.readText(log, settings.notes()));
    InputErrors.require(!dumps.sections().isEmpty(), log + ": has no 'IR Dump' headers");
    return new DumpReport(dumps);
  }

  /** Whether a path is a file whose extension says that it holds IR. */
  public static boolean isIrFile(Path file) {
    return Input.isIrFile(file);
  }
}
