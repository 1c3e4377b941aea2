package dev.irreduce.reducer.internal.input;

import dev.irreduce.parser.internal.facts.FactTable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What one line looks like on its own, in a file that mixes IR with other text. */
enum LineKind {
  /** Empty, or a comment. */
  BLANK,
  /** Starts an op, an alias or metadata. */
  IR,
  /** A compiler's error, warning, note or remark. */
  DIAGNOSTIC,
  /** A prompt, a stack frame, a logger's line or a piece of Markdown. */
  LOG,
  /** Words that start no op. */
  PROSE,
  /** Could be either IR or a log, so it counts as whichever the line before it was. */
  UNCLEAR;

  private static final Pattern DIAGNOSTIC_START =
      Pattern.compile(
          "(?:(?:[^\\s%\"#!][^\"%{]*?:\\d+(?::\\d+)?|loc\\(.*\\)|[\\w./-]+): )?"
              + "(?:fatal )?(?:error|warning|note|remark):(?: |$)");

  private static final Pattern LOG_START =
      Pattern.compile(
          String.join(
              "|",
              // Prompts, and the trace of `set -x`.
              "(?:\\([\\w.-]+\\) )?(?:[$%#>+] |\\$$|>>> |PS \\S.*>|[A-Z]:\\\\|\\xe2[\\x9d\\x9e])",
              "(?:\\([\\w.-]+\\) )?\\[?[\\w.-]+@[\\w.-]+[: ].*[$#%](?: |$)",
              // Stack dumps and crash messages.
              "#\\d+ +0x|\\d+\\.\\s+[A-Z]|\\d+ +\\S+ +0x\\p{XDigit}|File \".*\", line \\d",
              "Stack dump|PLEASE submit|LLVM ERROR|UNREACHABLE|Traceback \\(|==\\d+==",
              "(?:Segmentation fault|Aborted|Killed)\\b",
              // A message that starts with the name of a program, file or exception.
              "[\\w./]*[-/][\\w./-]*\\w ?: |\\.{0,2}/\\w|[\\w.]+(?:Error|Exception)(?::|$)",
              "[\\w./-]+\\.(?:mlir|ttg?ir|tileir|log|txt|py|sh|cpp|cc):?(?:$|\\d| [-a-z])",
              // Loggers.
              "\\[(?:[A-Z]{4,}|\\d+/\\d+]|\\d+[-:]\\d\\d[-:])|\\d{4}-\\d\\d-\\d\\d|\\d\\d:\\d\\d:\\d\\d",
              // Markdown, and horizontal lines.
              "```|~~~|#{2,6} |\\*\\*|[-=_]{3,}|</?(?:details|summary)>"));

  private static final Pattern IR_START =
      Pattern.compile("%[\\w$.-]|\\^[\\w$.-]|[#!][\\w$.-]+\\s*(?:=|$)|\\{-#|\"[\\w$.]+\"\\s*\\(");
  private static final Pattern WORD = Pattern.compile("[a-zA-Z_][\\w$.]*");
  private static final Pattern IR_SYMBOL = Pattern.compile("(?<!\\w)[%@]\\w|[{<]|\\(\\s*$");
  private static final Pattern SENTENCE =
      Pattern.compile("[\\w',-]+(?::|$|\\.?\\s+[a-zA-Z\\d(`'])");

  /** Classifies a line that has no white space around it. */
  static LineKind of(String line, FactTable facts) {
    if (line.isEmpty() || line.startsWith("//")) {
      return BLANK;
    }
    if (IR_START.matcher(line).lookingAt()) {
      return IR;
    }
    if (DIAGNOSTIC_START.matcher(line).lookingAt()) {
      return DIAGNOSTIC;
    }
    if (LOG_START.matcher(line).lookingAt()) {
      return LOG;
    }
    Matcher word = WORD.matcher(line);
    return word.lookingAt() ? ofWords(line, word.group(), facts) : UNCLEAR;
  }

  /** Classifies a line that starts with a word. Op names have a dot, but for a few known ones. */
  private static LineKind ofWords(String line, String first, FactTable facts) {
    boolean hasIrSymbols = IR_SYMBOL.matcher(line).find();
    if (first.contains(".") && !first.endsWith(".")) {
      return hasIrSymbols || !line.startsWith("(", first.length()) ? IR : UNCLEAR;
    }
    if (Character.isUpperCase(first.charAt(0))) {
      return line.endsWith("{") ? UNCLEAR : PROSE;
    }
    if (hasIrSymbols) {
      return facts.isBareOp(first) || line.endsWith("{") ? IR : UNCLEAR;
    }
    return !facts.isBareOp(first) && SENTENCE.matcher(line).lookingAt() ? PROSE : UNCLEAR;
  }
}
