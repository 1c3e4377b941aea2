package dev.irreduce.parser.internal.model;

import dev.irreduce.parser.Span;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.facts.OpFacts;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;

/** Splits tokens into chunks, regions, blocks and ops. Names are left to {@link ValueResolver}. */
final class TreeBuilder {
  private static final int MAX_RESULTS = 1 << 16;

  final List<Region> chunks = new ArrayList<>();
  final List<Op> ops = new ArrayList<>();
  final List<Range> aliases = new ArrayList<>();
  final List<Range> metadata = new ArrayList<>();

  private final Tokens tokens;
  private final FactTable facts;
  private final Boundaries boundaries;
  private final Names spellings;

  /** What each spelling of an op name stood for when it was last met, by its number. */
  private final List<Meaning> meanings = new ArrayList<>();

  private record Meaning(String defaultDialect, String name, OpFacts facts) {}

  /** The ops directly in an op's regions that have still to be numbered. */
  private record Pending(Iterator<Op> ops, String defaultDialect) {}

  TreeBuilder(Tokens tokens, FactTable facts) {
    this.tokens = tokens;
    this.facts = facts;
    boundaries = new Boundaries(tokens, facts);
    spellings = new Names(tokens.text());
  }

  void build() {
    splitChunks();
    Deque<Pending> stack = new ArrayDeque<>();
    String outermost = facts.topLevelDialect();
    for (Region chunk : chunks) {
      stack.push(fill(List.of(chunk), outermost));
      while (!stack.isEmpty()) {
        Pending next = stack.getFirst();
        if (!next.ops().hasNext()) {
          stack.pop();
          continue;
        }
        Op op = next.ops().next();
        op.id = ops.size();
        op.origin = op.id;
        op.lastNestedId = op.id;
        ops.add(op);
        if (!op.regions.isEmpty()) {
          stack.push(fill(op.regions, defaultDialectIn(op, next.defaultDialect())));
        }
      }
    }
    for (int id = ops.size() - 1; id >= 0; id--) {
      Op parent = ops.get(id).parent();
      if (parent != null) {
        parent.lastNestedId = Math.max(parent.lastNestedId, ops.get(id).lastNestedId);
      }
    }
  }

  /** The dialect of ops without a prefix in this op's regions. For an unknown op, guess its own. */
  private static String defaultDialectIn(Op op, String outer) {
    String own = FactTable.dialectOf(op.name);
    return op.facts
        .setting(Setting.DEFAULT_DIALECT)
        .orElse(op.facts.isKnown() || own.isEmpty() ? outer : own);
  }

  private void splitChunks() {
    int from = 0;
    int topLevel = 0;
    for (Span comment : tokens.comments()) {
      if (tokens.text().startsWith(Program.CHUNK_SEPARATOR, comment.start())) {
        int next = tokens.at(comment.start());
        while (topLevel < next) {
          topLevel = tokens.after(topLevel);
        }
        if (topLevel == next && next > from) {
          chunks.add(new Region(tokens, null, from - 1, next));
          from = next;
        }
      }
    }
    chunks.add(new Region(tokens, null, from - 1, tokens.count()));
  }

  /** Finds the ops directly in these regions. */
  private Pending fill(List<Region> regions, String defaultDialect) {
    List<Op> found = new ArrayList<>();
    for (Region region : regions) {
      splitBlocks(region, defaultDialect);
      region.blocks.forEach(block -> found.addAll(block.ops));
    }
    return new Pending(found.iterator(), defaultDialect);
  }

  private void splitBlocks(Region region, String defaultDialect) {
    List<Block> blocks = new ArrayList<>();
    int at = region.open + 1;
    do {
      int body = at < region.close ? boundaries.afterLabel(at) : -1;
      Block block = new Block(region, blocks.size(), at, body < 0 ? -1 : at);
      if (body >= 0) {
        readArguments(block);
        at = body;
      }
      List<Op> members = new ArrayList<>();
      while (at < region.close && boundaries.afterLabel(at) < 0) {
        if (region.owner == null && boundaries.isAliasDefinition(at)) {
          at = readAlias(at, region.close);
        } else if (region.owner == null && tokens.is(at, Kind.META_OPEN)) {
          metadata.add(tokens.group(at));
          at = tokens.after(at);
        } else {
          Op op = readOp(block, at, defaultDialect);
          members.add(op);
          at = op.to;
        }
      }
      block.ops = List.copyOf(members);
      block.to = at;
      blocks.add(block);
    } while (at < region.close);
    region.blocks = List.copyOf(blocks);
  }

  private void readArguments(Block block) {
    if (!tokens.is(block.labelToken + 1, Kind.LPAREN)) {
      return;
    }
    for (Range item : tokens.split(tokens.inside(block.labelToken + 1))) {
      if (!tokens.is(item.from(), Kind.VALUE) || !tokens.is(item.from() + 1, Kind.COLON)) {
        throw expected(item.from(), "a block argument, as in '%name: type'");
      }
      requirePlainName(item.from());
      Value argument = new Value(tokens, item.from(), block.region.owner, false, 0, 1);
      argument.block = block;
      argument.index = block.arguments.size();
      block.arguments = Lists.append(block.arguments, argument);
    }
  }

  private int readAlias(int from, int limit) {
    int at = from + 2;
    if (at >= limit || boundaries.isAliasDefinition(at)) {
      throw new Malformed(tokens.start(from), "alias " + tokens.text(from) + " has no value");
    }
    do {
      at = tokens.after(at);
    } while (at < limit && (boundaries.isAwaited(at) || continuesAlias(at)));
    aliases.add(new Range(from, Math.min(at, limit)));
    return Math.min(at, limit);
  }

  private boolean continuesAlias(int token) {
    return switch (tokens.kind(token)) {
      case LESS, LPAREN, LSQUARE, COLON, ARROW, SCOPE -> true;
      case OTHER, NUMBER -> !tokens.startsLine(token);
      default -> false;
    };
  }

  private Op readOp(Block block, int from, String defaultDialect) {
    int name = tokens.is(from, Kind.VALUE) ? boundaries.afterResults(from) : from;
    if (name < 0) {
      throw new Malformed(tokens.start(from), "expected '=' and an op after " + tokens.text(from));
    }
    if (name >= block.region.close
        || !(tokens.is(name, Kind.WORD) || tokens.is(name, Kind.STRING))) {
      throw expected(name, "an op name");
    }
    Meaning meaning = meaningOf(name, defaultDialect);
    Op op = new Op(block, meaning.name(), meaning.facts(), from, name);
    readResults(op);
    if (op.isGeneric()) {
      readGeneric(op);
    } else {
      readCustom(op, defaultDialect);
    }
    op.regions = List.copyOf(op.regions);
    return op;
  }

  private Meaning meaningOf(int nameToken, String defaultDialect) {
    int number = spellings.numberOf(tokens.start(nameToken), tokens.end(nameToken));
    if (number < meanings.size() && meanings.get(number).defaultDialect().equals(defaultDialect)) {
      return meanings.get(number);
    }
    String spelled = tokens.unquoted(nameToken);
    String name =
        tokens.is(nameToken, Kind.WORD) ? facts.qualify(spelled, defaultDialect) : spelled;
    Meaning meaning = new Meaning(defaultDialect, name, facts.of(name));
    if (number < meanings.size()) {
      meanings.set(number, meaning);
    } else {
      meanings.add(meaning);
    }
    return meaning;
  }

  private void readResults(Op op) {
    for (int token = op.from; token < op.nameToken; token++) {
      if (tokens.is(token, Kind.VALUE)) {
        requirePlainName(token);
        int size = tokens.is(token + 1, Kind.COLON) ? groupSize(token + 2) : 1;
        for (int member = 0; member < size; member++) {
          Value result = new Value(tokens, token, op, true, member, size);
          result.block = op.block;
          result.index = op.results.size();
          op.results = Lists.append(op.results, result);
        }
      }
    }
    op.results = List.copyOf(op.results);
  }

  private void requirePlainName(int value) {
    if (tokens.nameEnd(value) < tokens.end(value)) {
      throw expected(value, "a name without a result number");
    }
  }

  private int groupSize(int token) {
    String digits = tokens.text(token);
    int size = digits.matches("\\d{1,9}") ? Integer.parseInt(digits) : 0;
    if (size < 1 || size > MAX_RESULTS) {
      throw expected(token, "a result count from 1 to " + MAX_RESULTS);
    }
    return size;
  }

  private void readGeneric(Op op) {
    int operands = op.nameToken + 1;
    if (!tokens.is(operands, Kind.LPAREN)) {
      throw expected(operands, "'(' and the operands of \"" + op.name + "\"");
    }
    int colon = boundaries.genericColon(op.nameToken);
    if (!tokens.is(colon, Kind.COLON)) {
      throw new Malformed(
          tokens.end(colon - 1), "expected ':' and the signature of \"" + op.name + "\"");
    }
    int end = tokens.typeEnd(colon + 1);
    if (end == colon + 1 || end > op.block.region.close || tokens.is(end - 1, Kind.ARROW)) {
      throw expected(Math.min(end, op.block.region.close), "a type");
    }
    op.to = tokens.isLocation(end) && end < op.block.region.close ? tokens.after(end + 1) : end;
    int regions = tokens.find(new Range(tokens.after(operands), colon), Kind.LPAREN);
    if (regions >= 0) {
      for (Range item : tokens.split(tokens.inside(regions))) {
        if (!tokens.is(item.from(), Kind.LBRACE)) {
          throw expected(item.from(), "a region");
        }
        addRegion(op, item.from());
      }
    }
  }

  private void readCustom(Op op, String defaultDialect) {
    int limit = op.block.region.close;
    int at = op.nameToken + 1;
    while (at < limit && !boundaries.endsOp(op, at, defaultDialect)) {
      int next = tokens.after(at);
      if (next > at + 1) {
        findRegions(op, at, next);
      }
      at = next;
    }
    op.to = at;
    if (at == limit
        && (tokens.is(at - 1, Kind.COMMA)
            || tokens.is(at - 1, Kind.ARROW)
            || tokens.is(at - 1, Kind.EQUALS))) {
      throw new Malformed(
          tokens.start(at - 1),
          op.name + " ends early: nothing follows '" + tokens.text(at - 1) + "'");
    }
  }

  private void findRegions(Op op, int from, int to) {
    int dictionaryEnd = -1;
    for (int token = from; token < to; token++) {
      if (tokens.is(token, Kind.LESS)) {
        token = tokens.partner(token);
      } else if (tokens.is(token, Kind.LBRACE)) {
        // In what may be a dictionary, only a result list or a label is taken as the start of an
        // op.
        boolean plausible =
            token > dictionaryEnd
                || tokens.is(token + 1, Kind.VALUE)
                || tokens.is(token + 1, Kind.LABEL);
        if (plausible && boundaries.isRegion(op, token)) {
          addRegion(op, token);
          token = tokens.partner(token);
        } else {
          dictionaryEnd = Math.max(dictionaryEnd, tokens.partner(token));
        }
      }
    }
  }

  private void addRegion(Op op, int open) {
    op.regions = Lists.append(op.regions, new Region(tokens, op, open, tokens.partner(open)));
  }

  private Malformed expected(int token, String what) {
    if (token >= tokens.count()) {
      return new Malformed(tokens.end(token - 1), "expected " + what + ", but the file ends");
    }
    String found = tokens.text(token);
    found =
        found.chars().allMatch(c -> c >= ' ' && c < 127)
            ? "'" + found.substring(0, Math.min(found.length(), 40)) + "'"
            : "bytes that are not ASCII text";
    return new Malformed(tokens.start(token), "expected " + what + ", found " + found);
  }
}
