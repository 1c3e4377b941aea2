package dev.irreduce.reducer.internal.pipeline;

import static java.util.Objects.requireNonNullElse;

import dev.irreduce.parser.Span;
import dev.irreduce.parser.internal.syntax.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A log of IR dumps, as {@code --mlir-print-ir-after-all} and the flags like it print. */
public final class DumpLog {
  private static final Pattern HEADER =
      Pattern.compile("(?m)^// (?:-----//|\\*\\*\\*) (.{0,80}?)IR Dump (Before|After):? (.*)\\R?");

  /** {@code Name Failed (flag)}, or in newer releases {@code Name Failed: flag{options}}. */
  private static final Pattern PASS =
      Pattern.compile(
          "(?<name>.*?)(?<failed> Failed)?(?:(?: \\(|: )(?<flag>[\\w.-]*(?:\\{.*})?)\\)?)?\\s*");

  private static final Pattern SCOPE = Pattern.compile("\\('[\\w.]+' operation(?:: (@.*))?\\)");

  /** An error in the form of MLIR's diagnostics, or a crash. A later tool's error is neither. */
  private static final Pattern ERROR_OR_CRASH =
      Pattern.compile(
          "(?m)(?:^|: |\\e\\[[\\d;]*m)error: |Assertion|Stack dump|PLEASE submit|LLVM ERROR"
              + "|UNREACHABLE|Segmentation fault");

  private final Source source;
  private final List<Section> sections = new ArrayList<>();

  /**
   * One dump.
   *
   * @param number counted from 1
   * @param flag how the pass is named on a command line, with any options; or empty
   * @param scope the symbol that the pass ran on, if the header says so
   * @param internal whether a pass printed it halfway through its work
   */
  public record Section(
      int number,
      int line,
      boolean before,
      String pass,
      String flag,
      String scope,
      boolean failed,
      boolean internal,
      Span body) {
    /** Whether this is the pass's name or flag, or the section's number. */
    boolean isCalled(String word) {
      return word.equals(Integer.toString(number))
          || className(word).equalsIgnoreCase(pass)
          || word.equals(flag.replaceFirst("\\{.*", ""));
    }
  }

  /**
   * The input of the pass that failed.
   *
   * @param flag that pass; empty if it crashed in a log that has only dumps after passes
   */
  public record Failure(Section input, String flag) {}

  public DumpLog(Source source) {
    this.source = source;
    String text = source.raw();
    List<MatchResult> headers =
        text.contains("IR Dump ") ? HEADER.matcher(text).results().toList() : List.of();
    int line = 1;
    for (int i = 0, counted = 0; i < headers.size(); i++) {
      MatchResult header = headers.get(i);
      for (; counted < header.start(); counted++) {
        line += text.charAt(counted) == '\n' ? 1 : 0;
      }
      String rest = Source.decode(header.group(3)).replaceFirst(" ?(//----- //|\\*\\*\\*).*", "");
      Matcher scope = SCOPE.matcher(rest);
      boolean scoped = scope.find();
      Matcher pass = PASS.matcher(scoped ? rest.substring(0, scope.start()) : rest);
      boolean named = pass.matches();
      sections.add(
          new Section(
              i + 1,
              line,
              header.group(2).equals("Before"),
              named ? className(pass.group("name")) : "",
              named ? requireNonNullElse(pass.group("flag"), "") : "",
              scoped ? requireNonNullElse(scope.group(1), "") : "",
              named && pass.group("failed") != null,
              !header.group(1).isEmpty(),
              new Span(
                  header.end(),
                  i + 1 < headers.size() ? headers.get(i + 1).start() : text.length())));
    }
  }

  /**
   * A hand-written pass is named by its C++ type, as each compiler spells that. Of {@code
   * (anonymous namespace)::Fold<mlir::ModuleOp>}, this is {@code Fold}.
   */
  private static String className(String type) {
    return type.replaceFirst("<(?!lambda|unnamed).*>$", "").replaceFirst(".*::", "");
  }

  public List<Section> sections() {
    return List.copyOf(sections);
  }

  /** The sections of the pass with this name or flag, or the one with this number. */
  public List<Section> called(String word) {
    return sections.stream().filter(section -> section.isCalled(word)).toList();
  }

  /** A section's IR, without what was printed after it. */
  public Source ir(Section section) {
    return source.withRaw(PrintedIr.firstUnit(text(section)));
  }

  /** Whether a section has the whole program, and not one function of it. */
  public boolean showsAModule(Section section) {
    return PrintedIr.symbol(text(section)).isEmpty();
  }

  /** The symbol that a section's pass ran on, or empty if it ran on the whole program. */
  String symbolOf(Section section) {
    return section.scope().isEmpty() ? PrintedIr.symbol(text(section)) : section.scope();
  }

  /** The section that holds the IR before or after the pass of another, if the log has it. */
  public Optional<Section> around(Section pass, boolean before) {
    if (pass.before() == before) {
      return Optional.of(pass);
    }
    String symbol = PrintedIr.symbol(text(pass));
    int step = before ? -1 : 1;
    for (int i = pass.number() - 1 + step; i >= 0 && i < sections.size(); i += step) {
      // A nested pass is dumped once for each function. Skip the dumps of other functions.
      String other = PrintedIr.symbol(text(sections.get(i)));
      if (!sections.get(i).internal() && (other.isEmpty() || other.equals(symbol))) {
        return Optional.of(sections.get(i));
      }
      if (symbol.isEmpty() && !sections.get(i).internal()) {
        break;
      }
    }
    return Optional.empty();
  }

  /** The section that is marked as failed, or else the last one if an error or crash follows it. */
  public Optional<Section> trouble() {
    Optional<Section> last =
        sections.stream().filter(section -> !section.internal()).reduce((first, next) -> next);
    return sections.stream()
        .filter(Section::failed)
        .findFirst()
        .or(() -> last.filter(section -> ERROR_OR_CRASH.matcher(trailer().raw()).find()));
  }

  /** The failed pass with its input; empty if no pass failed or its input is not in the log. */
  public Optional<Failure> failure() {
    return trouble()
        .flatMap(
            section ->
                section.before() || section.failed()
                    ? around(section, true).map(input -> new Failure(input, section.flag()))
                    : Optional.of(new Failure(section, "")));
  }

  /** The reproducer that the last pass left, if any. It holds the input of the whole pipeline. */
  public Optional<Reproducer> reproducer() {
    return PrintedIr.reproducer(source.withRaw(lastMessages()))
        .flatMap(Reproducer::in)
        .or(() -> sections.isEmpty() ? Reproducer.in(source) : Optional.empty());
  }

  /** What was printed from the start of the last pass on, without the dumps. */
  public String lastMessages() {
    // A pass prints its error and its reproducer before the dump that says that it failed.
    int last = sections.size() - 1;
    return (last > 0 && sections.get(last).failed() ? after(sections.get(last - 1)) : "")
        + trailer().raw();
  }

  /** What was printed after the IR of the last dump; the whole text if it has no dumps. */
  private Source trailer() {
    return sections.isEmpty() ? source : source.withRaw(after(sections.get(sections.size() - 1)));
  }

  private String after(Section section) {
    String text = text(section);
    return text.substring(PrintedIr.firstUnit(text).length());
  }

  private String text(Section section) {
    return source.raw().substring(section.body().start(), section.body().end());
  }
}
