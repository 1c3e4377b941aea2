package dev.irreduce.parser.internal.model;

import static java.util.Objects.requireNonNull;

import dev.irreduce.parser.Span;
import dev.irreduce.parser.internal.syntax.Fault;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Tokens;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/** Links each value name and block label to its definition. */
final class ValueResolver {
  final List<Value> values = new ArrayList<>();
  final List<Fault> faults = new ArrayList<>();

  /** Definitions that hide a visible name. MLIR allows that only in a few ops. */
  int shadowings;

  private final Tokens tokens;
  private final HeaderNames headerNames;
  private final Names names;

  /** The visible definition of each name, by its number in {@link #names}. */
  private final List<@Nullable Binding> scope = new ArrayList<>();

  private final IntArrayList bound = new IntArrayList();

  private record Binding(Value value, int visibleFrom, Region region, @Nullable Binding hidden) {}

  /** A region being walked, and the size of {@link #bound} to go back to after it. */
  private record Frame(Region region, Iterator<Op> ops, Map<String, Block> labels, int mark) {}

  ValueResolver(Tokens tokens) {
    this.tokens = tokens;
    names = new Names(tokens.text());
    headerNames = new HeaderNames(tokens);
  }

  void resolve(Region chunk) {
    Deque<Frame> stack = new ArrayDeque<>();
    stack.push(enter(chunk));
    while (!stack.isEmpty()) {
      Frame frame = stack.peek();
      if (frame.ops().hasNext()) {
        Op op = frame.ops().next();
        resolveHeader(op, frame.labels());
        if (!op.regions.isEmpty()) {
          stack.push(enter(op.regions.get(0)));
        }
      } else {
        stack.pop();
        unbind(frame.mark());
        Op owner = frame.region().owner;
        Region next = owner == null ? null : owner.regionAfter(frame.region().open);
        if (next != null) {
          stack.push(enter(next));
        }
      }
    }
  }

  /** Binds all of a region's names at once, as graph regions and branches may use them early. */
  private Frame enter(Region region) {
    int mark = bound.size();
    if (region.owner != null) {
      for (Value declared : region.owner.declared) {
        if (declared.token < region.open) {
          bind(nameAt(declared.token), declared, declared.token, region);
        }
      }
    }
    Map<String, Block> labels = new HashMap<>();
    List<Op> ops = new ArrayList<>();
    for (Block block : region.blocks) {
      if (block.labelToken >= 0) {
        if (labels.put(tokens.text(block.labelToken), block) != null) {
          fault(
              block.labelToken,
              "block " + tokens.text(block.labelToken) + " is defined twice in this region");
        }
        for (Value argument : block.arguments) {
          if (argument.token > region.open) {
            define(argument, argument.token, region);
          }
        }
      }
      for (Op op : block.ops) {
        for (int i = 0; i < op.results.size(); i++) {
          define(op.results.get(i), op.to, region);
        }
      }
      ops.addAll(block.ops);
    }
    return new Frame(region, ops.iterator(), labels, mark);
  }

  private void define(Value value, int visibleFrom, Region region) {
    number(value);
    if (value.member > 0) {
      return;
    }
    int name = nameAt(value.token);
    Binding old = scope.get(name);
    if (old != null
        && old.region() == region
        && old.value().block != null
        && old.value().block.region == region
        && (value.result || old.value().token > region.open)) {
      fault(value.token, value.groupName() + " is defined twice in this region");
    } else if (old != null && old.region() != region && old.visibleFrom() <= value.token) {
      shadowings++;
    }
    bind(name, value, visibleFrom, region);
  }

  private void number(Value value) {
    value.id = values.size();
    values.add(value);
  }

  private void bind(int name, Value value, int visibleFrom, Region region) {
    scope.set(name, new Binding(value, visibleFrom, region, scope.get(name)));
    bound.add(name);
  }

  private void unbind(int mark) {
    while (bound.size() > mark) {
      int name = bound.removeAtIndex(bound.size() - 1);
      scope.set(name, requireNonNull(scope.get(name)).hidden());
    }
  }

  private int nameAt(int token) {
    int name = names.numberOf(tokens.start(token), tokens.nameEnd(token));
    if (name == scope.size()) {
      scope.add(null);
    }
    return name;
  }

  private void resolveHeader(Op op, Map<String, Block> labels) {
    int mark = bound.size();
    op.forEachOwnToken(
        token -> {
          if (tokens.is(token, Kind.VALUE)) {
            resolveName(op, token);
          } else if (tokens.is(token, Kind.LABEL)) {
            resolveLabel(op, token, labels);
          }
        });
    unbind(mark);
    op.uses = List.copyOf(op.uses);
    op.declared = List.copyOf(op.declared);
    op.successors = List.copyOf(op.successors);
  }

  private void resolveLabel(Op op, int token, Map<String, Block> labels) {
    Block target = labels.get(tokens.text(token));
    if (target == null) {
      fault(token, "block " + tokens.text(token) + " is not defined in this region");
      return;
    }
    Successor edge = new Successor(op, token, target);
    op.successors = Lists.append(op.successors, edge);
    target.predecessors = Lists.append(target.predecessors, edge);
  }

  private void resolveName(Op op, int token) {
    Binding binding = scope.get(nameAt(token));
    if (binding != null && op.regions.isEmpty() && op.symbolToken < 0) {
      use(op, token, binding.value()); // Most ops are like this, and cannot declare a known name.
      return;
    }
    Region next = op.regionAfter(token);
    if (headerNames.declares(op, token, known(op, binding, token, next), next)) {
      declare(op, token, next, binding);
    } else if (binding == null) {
      // `-> %a as T` ties a result to an operand and reads nothing, so %a need not be defined.
      if (!tokens.is(token + 1, "as")
          || !(tokens.is(token - 1, Kind.ARROW) || tokens.is(token - 1, "in"))) {
        fault(
            token,
            tokens.text(new Span(tokens.start(token), tokens.nameEnd(token))) + " is not defined");
      }
    } else {
      use(op, token, binding.value());
    }
  }

  /** The digits after the # of a use, if it has any. */
  private String resultNumber(int token) {
    if (tokens.nameEnd(token) == tokens.end(token)) {
      return "";
    }
    String spelled = tokens.text(token);
    return spelled.substring(spelled.indexOf('#') + 1);
  }

  private static HeaderNames.Known known(
      Op op, @Nullable Binding binding, int token, @Nullable Region next) {
    if (binding == null) {
      return HeaderNames.Known.NOWHERE;
    }
    Value value = binding.value();
    if (!value.result && value.op == op && value.block != null && value.block.region != next) {
      return HeaderNames.Known.BEFORE_ANOTHER_REGION;
    }
    return binding.visibleFrom() <= token ? HeaderNames.Known.EARLIER : HeaderNames.Known.LATER;
  }

  private void declare(Op op, int token, @Nullable Region next, @Nullable Binding old) {
    if (old != null && old.visibleFrom() <= token && old.value().op != op) {
      shadowings++;
    }
    Value value = new Value(tokens, token, op, false, 0, 1);
    number(value);
    value.index = op.declared.size();
    op.declared = Lists.append(op.declared, value);
    if (next != null) {
      Block entry = next.entry();
      value.block = entry;
      if (entry.arguments.isEmpty() || entry.arguments.get(0).token < next.open) {
        value.index = entry.arguments.size();
        entry.arguments = Lists.append(entry.arguments, value);
      }
    }
    bind(nameAt(token), value, token, op.block.region);
  }

  private void use(Op op, int token, Value first) {
    String number = resultNumber(token);
    int member =
        number.isEmpty() ? 0 : number.length() > 9 ? Integer.MAX_VALUE : Integer.parseInt(number);
    if (member >= first.groupSize) {
      fault(
          token,
          first.groupName()
              + " has "
              + first.groupSize
              + (first.groupSize == 1 ? " result" : " results")
              + ", so there is no #"
              + number);
      return;
    }
    Value value = member == 0 ? first : requireNonNull(first.op).results.get(first.index + member);
    Use use = new Use(op, token, op.uses.size(), value);
    op.uses = Lists.append(op.uses, use);
    value.uses = Lists.append(value.uses, use);
  }

  private void fault(int token, String message) {
    faults.add(new Fault(tokens.start(token), message));
  }
}
