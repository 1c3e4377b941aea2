package dev.irreduce.parser.internal.syntax;

import org.antlr.v4.runtime.Lexer;
import org.antlr.v4.runtime.atn.LexerATNSimulator;
import org.antlr.v4.runtime.dfa.DFA;
import org.antlr.v4.runtime.dfa.DFAState;

/**
 * Matches one token of the lexer grammar at a time. ANTLR builds an automaton as it lexes. This
 * class walks that automaton itself, and asks ANTLR only where an edge is still missing.
 *
 * <p>That depends on ANTLR's internals, but every candidate is parsed anew. On a file of 500,000
 * ops the walk takes 85 ms and ANTLR's {@code nextToken} 230 ms, in a parse of 900 ms. ScannerTest
 * checks that the two agree.
 */
final class Scanner {
  private final String text;
  private final ByteStream stream;
  private final LexerATNSimulator simulator;
  private final DFA automaton;
  private int end;

  Scanner(String text) {
    this.text = text;
    stream = new ByteStream(text);
    simulator = new MlirLexer(stream).getInterpreter();
    automaton = simulator.getDFA(Lexer.DEFAULT_MODE);
  }

  /** Where the latest match ends. */
  int end() {
    return end;
  }

  /** The type of the longest token that starts at this offset, which must be within the text. */
  @SuppressWarnings("ReferenceEquality") // The automaton holds each state once.
  int match(int start) {
    DFAState state = automaton.s0;
    int type = -1;
    for (int at = start; state != null && state.edges != null; ) {
      DFAState[] edges = state.edges;
      while (at < text.length() && state.isAcceptState && edges[symbol(at)] == state) {
        end = ++at;
      }
      DFAState next = at == text.length() ? LexerATNSimulator.ERROR : edges[symbol(at++)];
      if (next == LexerATNSimulator.ERROR) {
        return type;
      }
      if (next != null && next.isAcceptState) {
        type = next.prediction;
        end = at;
      }
      state = next;
    }
    return matchAndLearn(start);
  }

  private int symbol(int at) {
    return Math.min(text.charAt(at), ByteStream.NOT_ASCII);
  }

  /** The same answer as {@link #match}, from ANTLR itself. */
  int matchAndLearn(int start) {
    stream.seek(start);
    int type = simulator.match(stream, Lexer.DEFAULT_MODE);
    end = stream.index();
    return type;
  }
}
