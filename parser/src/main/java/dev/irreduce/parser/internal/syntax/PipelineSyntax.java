package dev.irreduce.parser.internal.syntax;

import dev.irreduce.parser.ParseException;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/**
 * Reads a pass pipeline, which may be only a part of its source, by the grammar PassPipeline.g4.
 */
public final class PipelineSyntax extends PassPipelineParser {
  /** The generated parser recurses, so deeper nesting of its rules would overflow the stack. */
  private static final int MAX_DEPTH = 1_000;

  private final Source source;
  private final int from;

  /** A pass with its options, or the name of an op with the pipeline that is nested in it. */
  public record Node(String name, List<String> options, @Nullable List<Node> nested) {}

  private PipelineSyntax(Source source, int from, int to) {
    super(
        new CommonTokenStream(
            new PassPipelineLexer(CharStreams.fromString(source.raw().substring(from, to)))));
    this.source = source;
    this.from = from;
  }

  /** Reads the pipeline between two offsets, or throws a {@link ParseException}. */
  public static List<Node> read(Source source, int from, int to) {
    PipelineSyntax parser = new PipelineSyntax(source, from, to);
    return parser.nodes(parser.pipeline().items());
  }

  /** Reads options such as {@code a=1 b={x y}}, or throws a {@link ParseException}. */
  public static List<String> readOptions(Source source) {
    PipelineSyntax parser = new PipelineSyntax(source, 0, source.raw().length());
    return parser.words(parser.flagOptions().piece());
  }

  private List<Node> nodes(@Nullable ItemsContext items) {
    return items == null ? List.of() : items.item().stream().map(this::node).toList();
  }

  private Node node(ItemContext item) {
    return new Node(
        item.NAME().getText(),
        item.braces() == null ? List.of() : words(item.braces().piece()),
        item.nested() == null ? null : nodes(item.nested().items()));
  }

  /** Pieces that touch each other make one option. */
  private List<String> words(List<PieceContext> pieces) {
    List<String> words = new ArrayList<>();
    for (int first = 0, last = 0; last < pieces.size(); last++) {
      int end = pieces.get(last).stop.getStopIndex() + 1;
      if (last + 1 == pieces.size() || pieces.get(last + 1).start.getStartIndex() > end) {
        int start = pieces.get(first).start.getStartIndex();
        words.add(Source.decode(source.raw().substring(from + start, from + end)));
        first = last + 1;
      }
    }
    return List.copyOf(words);
  }

  @Override
  public void enterRule(ParserRuleContext rule, int state, int index) {
    super.enterRule(rule, state, index);
    if (rule.depth() > MAX_DEPTH) {
      throw error(rule.start, "this pipeline is nested too deeply");
    }
  }

  /** Ends the reading at the first token that does not fit, and says what is wrong there. */
  @Override
  public void notifyErrorListeners(Token found, String ignored, RecognitionException cause) {
    ParserRuleContext open = getContext();
    while (open.getParent() != null
        && !(open instanceof NestedContext || open instanceof BracesContext)) {
      open = open.getParent();
    }
    int type = found.getType();
    if (open instanceof BracesContext || open instanceof FlagOptionsContext) {
      throw type == EOF
          ? error(open.start, "this '{' is never closed; add '}'")
          : error(found, type == RBRACE ? "this '}' closes nothing" : "this quote is never closed");
    }
    int previous =
        found.getTokenIndex() == 0 ? LPAREN : _input.get(found.getTokenIndex() - 1).getType();
    if (previous == COMMA || (previous == LPAREN && type != EOF && type != RPAREN)) {
      String hint = found.getText().equals("-") ? ", without dashes before it" : "";
      throw error(found, "expected the name of a pass" + hint);
    }
    throw type == EOF
        ? error(open.start, "this '(' is never closed; add ')'")
        : error(found, type == RPAREN ? "this ')' closes nothing" : "expected ',' between passes");
  }

  private ParseException error(Token at, String message) {
    return new ParseException(source.problem(from + at.getStartIndex(), message));
  }
}
