package dev.irreduce.parser.internal.edit;

import static java.util.Objects.requireNonNull;

import dev.irreduce.parser.Span;
import dev.irreduce.parser.internal.analysis.Edges;
import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.analysis.Header;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.model.Block;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Slot;
import dev.irreduce.parser.internal.syntax.Tokens;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Applies changes to a program's text.
 *
 * <p>It works in two rounds. The first removes and moves text, which shows the uses that remain.
 * The second respells those uses and defines the stand-ins that they still need.
 */
public final class Rewriter {
  private final Program program;
  private final Tokens tokens;
  private final List<Change.Splice> splices = new ArrayList<>();
  private final BitSet overwritten = new BitSet();
  private final ListChanges lists;
  private final Map<Value, Value> forwarded = new HashMap<>();
  private final Map<Use, Value> redirected = new HashMap<>();
  private final Map<Value, StandIn> standIns = new HashMap<>();
  private final IntObjectHashMap<String> groupNames = new IntObjectHashMap<>();
  private final Set<Value> droppedResults = new LinkedHashSet<>();
  private final Set<Use> droppedUses = new HashSet<>();
  private final Map<Value, String> spellings = new HashMap<>();
  private @Nullable FreshNames freshNames;

  private Rewriter(Program program) {
    this.program = program;
    tokens = program.tokens();
    lists = new ListChanges(tokens);
  }

  /** The changed program, or empty if the changes clash or would leave a use undefined. */
  public static Optional<Program> apply(Program program, Iterable<? extends Change> changes) {
    Rewriter rewriter = new Rewriter(program);
    try {
      changes.forEach(rewriter::collect);
      return Optional.of(rewriter.finish());
    } catch (Conflict conflict) {
      return Optional.empty();
    }
  }

  private void collect(Change change) {
    if (change instanceof Change.Splice splice) {
      splices.add(splice);
    } else if (change instanceof Change.Overwrite overwrite) {
      if (!overwritten.get(overwrite.span().start(), overwrite.span().end()).isEmpty()) {
        throw new Conflict("text would be replaced twice");
      }
      splices.add(Change.replace(overwrite.span(), overwrite.text()));
      overwritten.set(overwrite.span().start(), overwrite.span().end());
    } else if (change instanceof Change.EraseOp erase) {
      splices.add(Change.delete(Extents.of(erase.op())));
    } else if (change instanceof Change.EraseBlock erase) {
      splices.add(Change.delete(Extents.of(tokens, erase.block().range())));
    } else if (change instanceof Change.ReplaceUses replace) {
      forwarded.putIfAbsent(replace.old(), replace.replacement());
    } else if (change instanceof Change.ReplaceUse replace) {
      redirected.putIfAbsent(replace.use(), replace.replacement());
    } else if (change instanceof Change.Substitute substitute) {
      standIns.putIfAbsent(substitute.old(), substitute.standIn());
    } else if (change instanceof Change.Rename rename) {
      groupNames.put(rename.value().token(), rename.name().isEmpty() ? freshName() : rename.name());
    } else if (change instanceof Change.DropUse drop) {
      dropUse(drop.use());
    } else if (change instanceof Change.DropValue drop) {
      dropValue(drop.value());
    } else if (change instanceof Change.DropItem drop) {
      lists.drop(drop.slot());
    }
  }

  private void dropUse(Use use) {
    if (!droppedUses.add(use)) {
      return;
    }
    Header header = new Header(use.op());
    Header.Operand operand = header.operand(use);
    lists.drop(required(operand.slot()));
    Optional.ofNullable(operand.typeSlot()).ifPresent(lists::drop);
    Optional.ofNullable(header.segmentOf(use)).ifPresent(lists::decrement);
    use.op()
        .facts()
        .setting(Setting.PER_OPERAND)
        .map(header::attributeList)
        .filter(list -> list.size() == use.op().uses().size())
        .ifPresent(list -> lists.drop(list.slot(use.index())));
  }

  private void dropValue(Value value) {
    Op owner = value.owner();
    if (owner == null) {
      throw new Conflict("a top-level block has no argument list");
    }
    Header header = new Header(owner);
    Block block = value.block();
    if (value.producer() != null) {
      droppedResults.add(value);
      lists.drop(required(header.typeOf(value)));
    } else if (block == null || value.token() < block.range().from()) {
      // The op declares it in its own text, and not in a label.
      int bracket = header.bracketAround(value.token());
      lists.drop(required(bracket < 0 ? null : header.listIn(bracket).slotOf(value.token())));
    } else {
      lists.drop(Edges.argumentList(block).slot(value.index()));
    }
  }

  private static Slot required(@Nullable Slot slot) {
    if (slot == null) {
      throw new Conflict("the op's syntax has no list to drop this from");
    }
    return slot;
  }

  private Program finish() {
    Rendering first = render();
    droppedResults.stream()
        .map(Value::producer)
        .distinct()
        .forEach(op -> respellResults(requireNonNull(op)));
    groupNames.forEachKeyValue(
        (token, name) -> splices.add(Change.replace(tokens.span(Range.of(token)), name)));
    for (Op op : program.ops()) {
      for (int i = 0; i < op.uses().size(); i++) {
        Use use = op.uses().get(i);
        if (first.remains(tokens.start(use.token()))) {
          respell(use, first);
        }
      }
    }
    Rendering second = render();
    return program.derive(second.text(tokens.text()), second::oldOffset);
  }

  private Rendering render() {
    List<Change.Splice> all = new ArrayList<>(splices);
    all.addAll(lists.splices());
    return new Rendering(all, tokens.text().length());
  }

  /** Rewrites the result list of an op that loses results, numbering each group's members anew. */
  private void respellResults(Op op) {
    Map<Integer, List<Value>> groups = new LinkedHashMap<>();
    op.results().stream()
        .filter(result -> !droppedResults.contains(result))
        .forEach(
            result ->
                groups.computeIfAbsent(result.token(), token -> new ArrayList<>()).add(result));
    StringJoiner list = new StringJoiner(", ", "", " = ").setEmptyValue("");
    groups.forEach(
        (token, members) -> {
          String name = groupNames.getIfAbsent(token, () -> tokens.text(token));
          list.add(members.size() == 1 ? name : name + ":" + members.size());
          for (int i = 0; i < members.size(); i++) {
            spellings.put(members.get(i), members.size() == 1 ? name : name + "#" + i);
          }
        });
    splices.add(
        Change.replace(new Span(op.span().start(), tokens.start(op.nameToken())), list.toString()));
  }

  private void respell(Use use, Rendering first) {
    Value value = forwardedFrom(redirected.getOrDefault(use, use.value()));
    int definition = tokens.start(value.token());
    boolean gone =
        (!first.remains(definition) && !overwritten.get(definition))
            || droppedResults.contains(value);
    StandIn standIn = standIns.remove(value);
    if (standIn != null) {
      spellings.put(value, define(value, standIn, first));
    }
    String spelling = spellings.get(value);
    if (spelling == null && gone) {
      throw new Conflict(value + " would be used but not defined");
    }
    if (spelling == null && groupNames.containsKey(value.token())) {
      spelling = groupNames.get(value.token()) + value.name().substring(value.groupName().length());
    }
    if (spelling != null || !value.equals(use.value())) {
      splices.add(
          Change.replace(
              tokens.span(Range.of(use.token())), spelling != null ? spelling : value.name()));
    }
  }

  /** The end of a chain of replacements. The chain is cut short, as many uses may follow it. */
  private Value forwardedFrom(Value start) {
    Value end = start;
    for (int hops = 0; forwarded.containsKey(end); hops++) {
      if (hops > forwarded.size()) {
        throw new Conflict("values replace each other");
      }
      end = forwarded.get(end);
    }
    for (Value at = start; !at.equals(end); ) {
      at = requireNonNull(forwarded.put(at, end));
    }
    return end;
  }

  /** Adds the text that defines a stand-in, and returns its name. */
  private String define(Value old, StandIn standIn, Rendering first) {
    FunctionSignature function = standIn.function();
    String argument = function == null ? "" : addArgument(function, standIn.argumentType());
    if (standIn.definition().isEmpty()) {
      return argument;
    }
    Op producer = old.producer();
    Block block = old.block();
    if (producer == null && (block == null || block.ops().isEmpty())) {
      throw new Conflict("no place for a stand-in");
    }
    boolean nameIsFree =
        producer != null
            && producer.results().size() == 1
            && !groupNames.containsKey(old.token())
            && producer.regions().isEmpty()
            && !first.remains(tokens.start(old.token()));
    String name = nameIsFree ? old.name() : freshName();
    Op place = producer != null ? producer : requireNonNull(block).ops().get(0);
    splices.add(
        Extents.insertBefore(
            place, name + " = " + standIn.definition().replace(StandIn.ARGUMENT, argument)));
    return name;
  }

  private String addArgument(FunctionSignature function, String type) {
    String name = freshName();
    Op op = function.op();
    if (op.isGeneric()) {
      lists.add(function.inputs(), type);
      lists.add(Edges.argumentList(op.regions().get(0).entry()), name + ": " + type);
      Optional.ofNullable(new Header(op).attributeList("arg_attrs"))
          .ifPresent(attributes -> lists.add(attributes, "{}"));
    } else {
      lists.add(
          function.inputs(),
          op.facts().setting(Setting.ARGUMENT_PREFIX).map(word -> word + " ").orElse("")
              + name
              + ": "
              + type);
    }
    return name;
  }

  private String freshName() {
    if (freshNames == null) {
      freshNames = new FreshNames(program);
    }
    return freshNames.next();
  }
}
