package dev.irreduce.reducer.internal.input;

import dev.irreduce.parser.internal.syntax.Source;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Replaces the odd spaces and line ends that editors, terminals and web pages leave, and that MLIR
 * rejects. Strings and comments keep theirs.
 */
final class Spacing {
  /** What to replace, as a pattern of bytes, and the note that tells the user. */
  private record Rule(Pattern bytes, String replacement, String note) {
    Rule(String bytes, String replacement, String note) {
      this(Pattern.compile(bytes), replacement, note);
    }
  }

  private static final List<Rule> LINE_ENDS =
      List.of(
          new Rule("\\r(?!\\r?\\n)", "\n", "converted line ends from CR to LF"),
          new Rule(
              "\\xe2\\x80[\\xa8\\xa9]|\\xc2\\x85|\\x0b",
              "\n",
              "converted unusual line ends to LF"));

  private static final List<Rule> RULES =
      List.of(
          LINE_ENDS.get(0),
          LINE_ENDS.get(1),
          new Rule("\\xef\\xbb\\xbf", "", "skipped a byte order mark"),
          // The last choice is the no-break space of Latin-1.
          new Rule(
              "\\f|\\xc2\\xa0|\\xe2\\x80[\\x80-\\x8a\\xaf]|\\xe3\\x80\\x80|(?<![\\x80-\\xff&&[^\\xa0]])\\xa0",
              " ",
              "replaced no-break or wide spaces with plain ones"),
          // After the invisible characters come a terminal's codes, its title, and the end-of-file
          // mark of DOS.
          new Rule(
              "\\xe2\\x80[\\x8b-\\x8f\\xaa-\\xae]|\\xe2\\x81\\xa0|\\xc2\\xad"
                  + "|\\e\\[[\\d;?]*[a-zA-Z]|\\e\\(B|\\e][^\\a\\n]*\\a|\\x1a",
              "",
              "removed colour codes or invisible characters"));

  private static final String ENTITY_NOTE = "replaced HTML entities";

  /** What web pages and chats leave in IR. In a manifest's commands, these may be meant. */
  private static final List<Rule> MARKUP =
      List.of(
          new Rule("&lt;", "<", ENTITY_NOTE),
          new Rule("&gt;", ">", ENTITY_NOTE),
          new Rule("&quot;", "\"", ENTITY_NOTE),
          new Rule("&nbsp;", " ", ENTITY_NOTE),
          new Rule(
              "(?m)^`++(?=[%#\"]|[\\w.]+ .*[{%])|(?<=[^\\s`])```(?=\\r?$)|(?<=})`$",
              "", "removed the backticks around the IR"));

  private static final String DASHES = "-----";

  /** How far into a comment a row of dashes is looked for. */
  private static final int DASHES_WITHIN = 12;

  private Spacing() {}

  static Source plain(Source source, Consumer<String> notes) {
    String raw = source.raw();
    Set<String> changes = new LinkedHashSet<>();
    // With no LF at all, one comment or one quote that is never closed would hide the rest.
    if (raw.indexOf('\n') < 0) {
      for (Rule lineEnd : LINE_ENDS) {
        Matcher match = lineEnd.bytes().matcher(raw);
        if (match.find()) {
          raw = match.replaceAll("\n");
          changes.add(lineEnd.note());
        }
      }
    }
    return apply(RULES, source.withRaw(raw), changes, notes);
  }

  static Source withoutMarkup(Source source, Consumer<String> notes) {
    return source.raw().indexOf('&') < 0 && source.raw().indexOf('`') < 0
        ? source
        : apply(MARKUP, source, new LinkedHashSet<>(), notes);
  }

  private static Source apply(
      List<Rule> rules, Source source, Set<String> changes, Consumer<String> notes) {
    String raw = source.raw();
    List<Matcher> matchers = rules.stream().map(rule -> rule.bytes().matcher(raw)).toList();
    StringBuilder result = new StringBuilder();
    int copied = 0;
    for (int at = nextOdd(raw, 0); at < raw.length(); at = nextOdd(raw, Math.max(at + 1, copied))) {
      for (int i = 0; i < rules.size() && copied <= at; i++) {
        Matcher match =
            matchers
                .get(i)
                .region(at, raw.length())
                .useTransparentBounds(true)
                .useAnchoringBounds(false);
        if (match.lookingAt()) {
          result.append(raw, copied, at).append(rules.get(i).replacement());
          copied = match.end();
          changes.add(rules.get(i).note());
        }
      }
    }
    changes.forEach(notes);
    return changes.isEmpty()
        ? source
        : source.withRaw(result.append(raw, copied, raw.length()).toString());
  }

  /** Finds the next byte that a rule may be about, outside strings and comments. */
  private static int nextOdd(String raw, int from) {
    int at = from;
    while (at < raw.length()) {
      char c = raw.charAt(at);
      if (c == '"') {
        at = Nesting.afterString(raw, at);
      } else if (c == '/' && raw.startsWith("//", at)) {
        // The comments that part dumps and chunks are read by tools, so they are cleaned too.
        // In "// -----// IR Dump", the dashes follow the first "//" and precede the second.
        int end = Nesting.lineEnd(raw, at);
        boolean besideDashes =
            raw.startsWith(DASHES, at - DASHES.length())
                || raw.substring(at, Math.min(end, at + DASHES_WITHIN)).contains(DASHES);
        at = besideDashes ? at + 2 : end;
      } else if ((c >= ' ' && c <= '~' && c != '&' && c != '`')
          || c == '\n'
          || c == '\t'
          || raw.startsWith("\r\n", at)) {
        at++;
      } else {
        break;
      }
    }
    return at;
  }
}
