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
  /** Words that start no op, such as a sentence or a line of a script. */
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
              "[IWEF]\\d{4} \\d\\d:|\\{\"[^\"]*\": ?\\S|\\d+%\\|",
              // Markup, and horizontal lines.
              "```|~~~|#{2,6} |\\*\\*|[-=_]{3,}|</?(?:details|summary)>|\\{(?:code|noformat)\\b"));

  private static final Pattern IR_START =
      Pattern.compile(
          "%[\\w$.-]|\\^[\\w$.-]|[#!][\\w$.-]+\\s*(?:=|$)|\\{-#|\"[\\w$.]+\"\\s*(?:\\(|$)");

  /** The start of an op, an alias or a dump, in a form that other languages do not have. */
  private static final Pattern SURE_START =
      Pattern.compile(
          "(?<![\\w$./%@#!])(?:"
              + String.join(
                  "|",
                  "%[\\w$.-]++(?::\\d+)?(?:, %[\\w$.-]++)*+ = \"?[a-z_]\\w*+\\.\\w",
                  "\"[a-z_]\\w*+\\.[\\w$.]++\"\\([%)]",
                  "[a-z_]\\w*+\\.[\\w$.]*\\w (?:[a-z]+ )?[%@][\\w\"]",
                  "(?:builtin\\.)?module (?:@\\S+ )?(?:attributes )?\\{",
                  "[#!][\\w$.-]++ = (?:[#!]\\w|\\w+[(<])",
                  "// -----// ")
              + ")");

  private static final Pattern WORD = Pattern.compile("[a-zA-Z_][\\w$.]*");

  /** A value or a symbol, as an op would have it. */
  private static final Pattern NAME_IN_USE =
      Pattern.compile("(?<![\\w)\"'])[%@][\\w$.-]++(?: ?[(:{]| =|.* : )|\\(\\{$");

  /** After a name, what makes a line of a script: an assignment, a call or a semicolon. */
  private static final Pattern STATEMENT = Pattern.compile("[(\\[,].*|\\s*[-+|]?= .*|.*;");

  /** Words that could not go on with an op, nor be what is left of a damaged one. */
  private static final Pattern TEXT =
      Pattern.compile("(?![:{}=,]|->).*(?:[a-zA-Z\\x80-\\xff]|\"\"\"|''').*", Pattern.DOTALL);

  /** Where on this line an op surely starts, or -1. */
  static int opStart(String line) {
    // Most lines of a long log have none of these, and so need no search.
    if (line.chars().noneMatch(c -> "%@{(<#/".indexOf(c) >= 0)) {
      return -1;
    }
    Matcher start = SURE_START.matcher(line);
    return start.find() ? start.start() : -1;
  }

  /** Classifies a line that has no white space around it. */
  static LineKind of(String line, FactTable facts) {
    if (line.isEmpty() || line.startsWith("//")) {
      return BLANK;
    }
    if (IR_START.matcher(line).lookingAt() || SURE_START.matcher(line).lookingAt()) {
      return IR;
    }
    if (DIAGNOSTIC_START.matcher(line).lookingAt()) {
      return DIAGNOSTIC;
    }
    if (LOG_START.matcher(line).lookingAt()) {
      return LOG;
    }
    Matcher word = WORD.matcher(line);
    String first = word.lookingAt() ? word.group() : "";
    String rest = line.substring(first.length());
    boolean usesName = NAME_IN_USE.matcher(rest).find() && !line.startsWith("@");
    if (namesOp(first, rest, facts) || (usesName && !first.isEmpty() && line.endsWith("{"))) {
      return IR;
    }
    boolean mayBeIr = usesName || (facts.isBareOp(first) && rest.isEmpty());
    return mayBeIr || !TEXT.matcher(line).matches() ? UNCLEAR : PROSE;
  }

  /** Op names have a dot, but for a few known ones. Scripts have such names too. */
  private static boolean namesOp(String word, String rest, FactTable facts) {
    if (word.contains(".") && !word.endsWith(".")) {
      return facts.lists(word) || rest.startsWith("(%") || !STATEMENT.matcher(rest).matches();
    }
    boolean topLevel = facts.lists(facts.topLevelDialect() + "." + word);
    return facts.isBareOp(word)
        && (rest.matches(" *(?:private )?[%@].*")
            || (topLevel && rest.matches(" *(?:\\{|attributes|to ).*")));
  }
}
