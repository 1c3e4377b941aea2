package dev.irreduce.reducer.internal.pipeline;

import static java.util.Objects.requireNonNullElse;

import dev.irreduce.parser.internal.syntax.Source;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds IR in a log by the way MLIR's printer lays it out: only the top op starts a line. */
final class PrintedIr {
  private static final Pattern ALIAS = Pattern.compile("[#!][\\w$.-]+ = .*");
  private static final Pattern SYMBOL =
      Pattern.compile("@(\"[^\"]*\"|[\\w$.]+)|sym_name = (\"[^\"]*\")");

  private PrintedIr() {}

  /** The start of the text up to the end of its first op, with its aliases and resources. */
  static String firstUnit(String text) {
    boolean seen = false;
    boolean open = false;
    int end = 0;
    for (int at = 0, next; at < text.length(); at = next) {
      int lineEnd = text.indexOf('\n', at);
      next = lineEnd < 0 ? text.length() : lineEnd + 1;
      String line = text.substring(at, next).stripTrailing();
      if (open) {
        open = !(line.startsWith("}") || line.startsWith("#-}")) || opens(line);
      } else if (line.startsWith("{-#") || (!seen && isOp(line))) {
        open = line.startsWith("{-#") || opens(line);
        seen = true;
      } else if (!line.isEmpty() && !line.startsWith("//") && !ALIAS.matcher(line).matches()) {
        break;
      }
      end = line.isEmpty() ? end : next;
    }
    return text.substring(0, end);
  }

  private static boolean isOp(String line) {
    return !line.isEmpty() && "#!/ ".indexOf(line.charAt(0)) < 0;
  }

  private static boolean opens(String line) {
    return line.endsWith("{");
  }

  /** The symbol of the op that a dump shows; empty for a module. */
  static String symbol(String text) {
    String line = text.lines().filter(PrintedIr::isOp).findFirst().orElse("");
    Matcher symbol = SYMBOL.matcher(line);
    return line.matches("\"?(builtin\\.)?module\\b.*") || !symbol.find()
        ? ""
        : requireNonNullElse(symbol.group(1), symbol.group(2)).replace("\"", "");
  }

  /** The last reproducer in a log: a module, and the settings that follow it. */
  static Optional<Source> reproducer(Source log) {
    String text = "\n" + log.raw();
    int settings = text.lastIndexOf("mlir_reproducer");
    int start =
        Math.max(
            text.lastIndexOf("\nmodule ", settings),
            text.lastIndexOf("\n\"builtin.module\"", settings));
    if (start < 0) {
      return Optional.empty();
    }
    for (int above = text.lastIndexOf('\n', start - 1);
        above >= 0 && ALIAS.matcher(text.substring(above + 1, start).stripTrailing()).matches();
        above = text.lastIndexOf('\n', start - 1)) {
      start = above;
    }
    return Optional.of(log.withRaw(firstUnit(text.substring(start + 1))));
  }
}
