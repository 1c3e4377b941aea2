package dev.irreduce.reducer.internal.triton.eval;

import static java.util.Objects.requireNonNull;

import dev.irreduce.parser.Attribute;
import dev.irreduce.parser.Span;
import dev.irreduce.parser.Type;
import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.analysis.Header;
import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.Rewriter;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.ItemList;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.parser.internal.typed.DictionaryEntry;
import dev.irreduce.reducer.InputException;
import dev.irreduce.reducer.internal.eval.Machine;
import dev.irreduce.reducer.internal.eval.OpReader;
import dev.irreduce.reducer.internal.io.InputErrors;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * One argument in a kernel's signature, in custom or generic syntax.
 *
 * @param dictionary the token that opens its attributes, or -1
 * @param end the offset after its type, where custom syntax would have the attributes
 */
record KernelParameter(Type type, Tokens tokens, int dictionary, int end) {
  private static final String MARK = "reduce.arg";

  /** The first public {@code tt.func}, which is the one that Triton launches. */
  static Optional<Op> kernel(Program program) {
    return program.ops().stream()
        .filter(op -> op.name().equals("tt.func") && Machine.hasBody(op))
        .filter(op -> FunctionSignature.of(op) != null && !FunctionSignature.isPrivate(op))
        .findFirst();
  }

  /** The kernel's arguments. A program without a kernel has none. */
  static List<KernelParameter> of(Program program) {
    Op kernel = kernel(program).orElse(null);
    if (kernel == null) {
      return List.of();
    }
    Tokens tokens = program.tokens();
    Types types = new Types(program);
    ItemList attributes = new Header(kernel).attributeList("arg_attrs");
    List<KernelParameter> all = new ArrayList<>();
    for (Range item : requireNonNull(FunctionSignature.of(kernel)).inputs().items()) {
      int from = item.from() + (tokens.is(item.from(), Kind.VALUE) ? 2 : 0);
      int to = tokens.is(from + 1, Kind.LESS) ? tokens.after(from + 1) : from + 1;
      int open =
          attributes != null && all.size() < attributes.size()
              ? attributes.items().get(all.size()).from()
              : to;
      all.add(
          new KernelParameter(
              Type.parse(types.expanded(tokens.text(new Range(from, to)))),
              tokens,
              tokens.is(open, Kind.LBRACE) ? open : -1,
              tokens.end(to - 1)));
    }
    return all;
  }

  private Optional<DictionaryEntry> entry(String key) {
    return dictionary < 0
        ? Optional.empty()
        : DictionaryEntry.in(tokens, dictionary).stream()
            .filter(entry -> entry.key().equals(key))
            .findFirst();
  }

  Optional<Attribute> attribute(String key) {
    return entry(key).map(entry -> entry.value().value());
  }

  /** The name of the launch's argument that it stands for. */
  Optional<String> mark() {
    return attribute(MARK).map(OpReader::word);
  }

  static Program mark(Program program, List<String> names) {
    Op kernel =
        kernel(program)
            .orElseThrow(
                () -> new InputException(program.source().name() + ": has no public tt.func"));
    List<KernelParameter> all = of(program);
    InputErrors.require(
        all.size() == names.size(),
        program.source().name() + ": " + countsDiffer(all.size(), names.size()));
    List<String> marks = names.stream().map(name -> MARK + " = \"" + name + "\"").toList();
    List<Change> changes = new ArrayList<>();
    Tokens tokens = program.tokens();
    if (kernel.isGeneric() && new Header(kernel).attributeList("arg_attrs") == null) {
      int at = new Header(kernel).entry("function_type").orElseThrow().slot().range().from();
      String list = marks.stream().map(mark -> "{" + mark + "}").collect(Collectors.joining(", "));
      changes.add(insert(tokens.start(at), "arg_attrs = [" + list + "], "));
    } else {
      for (int k = 0; k < all.size(); k++) {
        int open = all.get(k).dictionary;
        changes.add(
            open < 0
                ? insert(all.get(k).end, " {" + marks.get(k) + "}")
                : insert(
                    tokens.end(open), marks.get(k) + (tokens.inside(open).isEmpty() ? "" : ", ")));
      }
    }
    return apply(program, changes);
  }

  static String countsDiffer(int inKernel, int inLaunch) {
    return "the number of arguments is "
        + inKernel
        + " in the kernel, but "
        + inLaunch
        + " in the launch";
  }

  static Program unmark(Program program) {
    List<Change> changes = new ArrayList<>();
    for (KernelParameter each : of(program)) {
      each.entry(MARK).ifPresent(entry -> changes.add(each.removal(entry)));
    }
    return apply(program, changes);
  }

  /** Generic syntax needs a dictionary for each argument, but custom syntax drops an empty one. */
  private Change removal(DictionaryEntry entry) {
    if (DictionaryEntry.in(tokens, dictionary).size() > 1) {
      return new Change.DropItem(entry.slot());
    }
    return Change.delete(
        tokens.end(dictionary - 1) == end
            ? new Span(end, tokens.end(tokens.partner(dictionary)))
            : tokens.span(tokens.inside(dictionary)));
  }

  private static Change insert(int offset, String text) {
    return Change.replace(new Span(offset, offset), text);
  }

  private static Program apply(Program program, List<Change> changes) {
    return changes.isEmpty() ? program : Rewriter.apply(program, changes).orElseThrow();
  }
}
