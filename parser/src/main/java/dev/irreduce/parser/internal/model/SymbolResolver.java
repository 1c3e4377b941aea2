package dev.irreduce.parser.internal.model;

import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.parser.internal.typed.DictionaryEntry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds which ops define symbols, and links each reference to its definition. */
final class SymbolResolver {
  private final Tokens tokens;
  private final Map<Region, Map<String, Op>> tables = new HashMap<>();

  /** All symbols of each chunk. This finds those that no enclosing region defines. */
  private final Map<Region, Map<String, Op>> byChunk = new HashMap<>();

  private final List<Region> chunkOfOp = new ArrayList<>();

  SymbolResolver(Tokens tokens) {
    this.tokens = tokens;
  }

  /** Ops must come in the order of the text. */
  void resolve(List<Op> ops) {
    for (Op op : ops) {
      Op parent = op.parent();
      Region chunk = parent == null ? op.block.region : chunkOfOp.get(parent.id);
      chunkOfOp.add(chunk);
      op.symbolToken = definingToken(op);
      if (op.symbolToken >= 0) {
        String name = tokens.unquoted(op.symbolToken);
        op.symbol = name;
        tables.computeIfAbsent(op.block.region, key -> new HashMap<>()).putIfAbsent(name, op);
        byChunk.computeIfAbsent(chunk, key -> new HashMap<>()).putIfAbsent(name, op);
      }
    }
    for (Op op : ops) {
      op.forEachOwnToken(
          token -> {
            boolean namesByString =
                token == op.nameToken + 1
                    && op.has(Trait.NAMES_SYMBOL)
                    && tokens.is(token, Kind.STRING);
            if ((tokens.is(token, Kind.SYMBOL) || namesByString) && token != op.symbolToken) {
              link(
                  op, token, namesByString ? child(op, tokens.unquoted(token)) : lookUp(op, token));
            }
          });
    }
  }

  private int definingToken(Op op) {
    boolean prefixOnly = true;
    for (int token = op.nameToken + 1; token < op.to; token = tokens.after(token)) {
      Kind kind = tokens.kind(token);
      if (kind == Kind.SYMBOL && (tokens.is(token - 1, "sym") || (prefixOnly && mayDefine(op)))) {
        return token;
      }
      int dictionary = kind == Kind.LESS ? token + 1 : token;
      if (tokens.is(dictionary, Kind.LBRACE)
          && (op.isGeneric() || tokens.is(token - 1, "attributes"))) {
        for (DictionaryEntry entry : DictionaryEntry.in(tokens, dictionary)) {
          int value = entry.valueRange().from();
          if (tokens.is(value, Kind.STRING) && entry.spelledKey().equals("sym_name")) {
            return value;
          }
        }
      }
      prefixOnly &=
          op.has(Trait.SYMBOL) ? kind != Kind.SYMBOL : kind == Kind.WORD || kind == Kind.STRING;
    }
    return -1;
  }

  /**
   * {@code func @f} and {@code call @f} look alike; an unknown op defines only if it stands in a
   * module.
   */
  private static boolean mayDefine(Op op) {
    if (op.facts.isListed()) {
      return op.has(Trait.SYMBOL);
    }
    Op parent = op.parent();
    boolean inTable =
        parent == null
            || parent.has(Trait.MODULE)
            || (!parent.facts.isListed()
                && !parent.tokens().is(parent.symbolToken + 1, Kind.LPAREN)
                && (parent.symbol != null || parent.parent() == null));
    return op.results.isEmpty() && inTable;
  }

  private @Nullable Op lookUp(Op op, int token) {
    String name = tokens.unquoted(token);
    if (tokens.is(token - 1, Kind.SCOPE) && !op.symbolUses.isEmpty()) {
      Op outer = op.symbolUses.get(op.symbolUses.size() - 1).target();
      Op found = outer == null ? null : child(outer, name);
      if (found != null) {
        return found;
      }
    }
    for (Op from = op; from != null; from = from.parent()) {
      Op found = tables.getOrDefault(from.block.region, Map.of()).get(name);
      if (found != null) {
        return found;
      }
    }
    return byChunk.getOrDefault(chunkOfOp.get(op.id), Map.of()).get(name);
  }

  private @Nullable Op child(Op outer, String name) {
    return outer.regions.isEmpty()
        ? null
        : tables.getOrDefault(outer.regions.get(0), Map.of()).get(name);
  }

  private static void link(Op op, int token, @Nullable Op target) {
    SymbolUse use = new SymbolUse(op, token, target);
    op.symbolUses = Lists.append(op.symbolUses, use);
    if (target != null) {
      target.referrers = Lists.append(target.referrers, use);
    }
  }
}
