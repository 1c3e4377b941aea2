package dev.irreduce.reducer.internal.pipeline;

import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.internal.syntax.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** Parses a textual pipeline that lies somewhere in a source. */
final class PipelineReader {
  private static final Pattern NAME = Pattern.compile("[\\w.$][\\w.$-]*");

  private final Source source;
  private final String text;
  private final int end;
  private int at;

  PipelineReader(Source source, int from, int to) {
    this.source = source;
    text = source.raw();
    at = from;
    end = to;
  }

  Pipeline read() {
    List<Pipeline.Entry> entries = new ArrayList<>();
    List<String> anchors = new ArrayList<>();
    IntArrayList opened = new IntArrayList();
    while (peek() != 0 || !entries.isEmpty()) {
      if (peek() != ')' || text.substring(0, at).stripTrailing().endsWith(",")) {
        String name = name();
        if (peek() == '(') {
          anchors.add(name);
          opened.add(at++);
          continue;
        }
        entries.add(
            new Pipeline.Entry(List.copyOf(anchors), name, peek() == '{' ? braces() : List.of()));
      }
      for (; peek() == ')'; at++) {
        if (opened.isEmpty()) {
          throw error(at, "this ')' closes nothing");
        }
        opened.removeAtIndex(opened.size() - 1);
        anchors.remove(anchors.size() - 1);
      }
      if (peek() == 0) {
        break;
      }
      if (peek() != ',') {
        throw error(at, "expected ',' between passes");
      }
      at++;
    }
    if (!opened.isEmpty()) {
      throw error(opened.getLast(), "this '(' is never closed; add ')'");
    }
    return new Pipeline(List.copyOf(entries));
  }

  /** Reads {@code a=1 b={x y}} up to the end. */
  List<String> options() {
    return options(-1);
  }

  private List<String> braces() {
    return options(at++);
  }

  /** Reads up to the partner of the brace at an offset, or with -1, to the end. */
  private List<String> options(int open) {
    List<String> options = new ArrayList<>();
    IntArrayList braces = new IntArrayList();
    for (int start = at; ; at++) {
      char c = at < end ? text.charAt(at) : 0;
      if (c == 0 && (open >= 0 || !braces.isEmpty())) {
        throw error(
            braces.isEmpty() ? open : braces.getLast(), "this '{' is never closed; add '}'");
      }
      if (c == '"' || c == '\'') {
        int close = text.indexOf(c, at + 1);
        if (close < 0 || close >= end) {
          throw error(at, "this quote is never closed");
        }
        at = close;
      } else if (c == '{') {
        braces.add(at);
      } else if (c == '}' && !braces.isEmpty()) {
        braces.removeAtIndex(braces.size() - 1);
      } else if (c == '}' && open < 0) {
        throw error(at, "this '}' closes nothing");
      } else if (braces.isEmpty() && (c == 0 || c == '}' || Character.isWhitespace(c))) {
        if (at > start) {
          options.add(Source.decode(text.substring(start, at)));
        }
        start = at + 1;
        if (!Character.isWhitespace(c)) {
          at++;
          return List.copyOf(options);
        }
      }
    }
  }

  private String name() {
    Matcher name = NAME.matcher(text).region(at, end);
    if (!name.lookingAt()) {
      throw error(
          at, "expected the name of a pass" + (peek() == '-' ? ", without dashes before it" : ""));
    }
    at = name.end();
    return name.group();
  }

  /** Skips white space, and gives the next character or 0. */
  private char peek() {
    while (at < end && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
    return at < end ? text.charAt(at) : 0;
  }

  private ParseException error(int offset, String message) {
    return new ParseException(source.problem(offset, message));
  }
}
