package dev.irreduce.reducer.internal.explain;

import static java.util.stream.Collectors.toMap;

import dev.irreduce.parser.Span;
import dev.irreduce.parser.internal.analysis.Header;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.facts.Alternative;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.parser.internal.typed.DictionaryEntry;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.explain.Variation.Topic;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** Removes, adds and replaces attributes and keywords. */
final class AttributeVariations {
  /** Of an op's attributes in the input, no more than this many are tried. */
  private static final int MOST_LEARNT = 6;

  private AttributeVariations() {}

  static void addTo(Variations into) {
    for (Op op : into.program.ops()) {
      for (DictionaryEntry entry : new Header(op).entries()) {
        if (!Header.isStructural(entry.key()) && !op.has(Trait.CONSTANT)) {
          varyEntry(into, op, entry);
        }
      }
      op.forEachOwnToken(token -> varyKeyword(into, op, token));
    }
    for (String pass : List.of("drop-flags", "drop-clauses")) {
      into.editsOf(pass).forEach(edit -> addRemoval(into, edit));
    }
    addOptions(into);
  }

  static String subjectOf(Variations into, Op op, DictionaryEntry entry) {
    return "The attribute " + Variations.quote(entry.key()) + " of " + into.nameOf(op);
  }

  private static void varyEntry(Variations into, Op op, DictionaryEntry entry) {
    Topic topic = new Topic(subjectOf(into, op, entry), 0.2, 1);
    if (!op.facts().list(Setting.REQUIRES).contains(entry.key())) {
      into.add(topic, "without it", new Change.DropItem(entry.slot()));
    }
    Span span = into.tokens.span(entry.slot().range());
    entriesInTheInput(into, op)
        .filter(other -> other.key().equals(entry.key()))
        .map(AttributeVariations::textOf)
        .distinct()
        .limit(MOST_LEARNT)
        .forEach(
            other ->
                into.add(topic, "with " + Variations.quote(other), Change.replace(span, other)));
  }

  private static Stream<DictionaryEntry> entriesInTheInput(Variations into, Op op) {
    return into.repertoire.examplesOf(op).stream()
        .flatMap(example -> new Header(example).entries().stream());
  }

  private static String textOf(DictionaryEntry entry) {
    return entry.tokens().text(entry.slot().range());
  }

  /** Tries the keywords that the facts list with this one, or that the input has in its place. */
  private static void varyKeyword(Variations into, Op op, int token) {
    if (!into.tokens.is(token, Kind.WORD)) {
      return;
    }
    String word = into.tokens.text(token);
    Stream<String> listed =
        into.repertoire.alternatives(Alternative.Aspect.KEYWORD).stream()
            .filter(each -> each.fitsOp(op.name()) && each.words().contains(word))
            .flatMap(each -> each.words().stream());
    // A word straight after the op's name, as in `my.compare less, %a, %b`, is usually a choice.
    Stream<String> seen =
        into.repertoire.examplesOf(op).stream()
            .filter(other -> token == op.body().from() && op.symbol().isEmpty())
            .filter(other -> other.tokens().is(other.body().from(), Kind.WORD))
            .map(other -> other.tokens().text(other.body().from()));
    Topic topic =
        new Topic("The keyword " + Variations.quote(word) + " of " + into.nameOf(op), 0.1, 0.7);
    Stream.concat(listed, seen)
        .distinct()
        .forEach(
            other ->
                into.add(topic, "with " + Variations.quote(other), into.replace(token, other)));
  }

  /** Describes one of the search's edits by the text that it deletes. */
  private static void addRemoval(Variations into, Edit edit) {
    if (edit.changes().get(0) instanceof Change.Splice splice && splice.pieces().isEmpty()) {
      String text = Variations.quote(into.tokens.text(splice.span()));
      into.program
          .opAt(splice.span().end() - 1)
          .map(op -> new Topic("The " + text + " of " + into.nameOf(op), 0.3, 1))
          .ifPresent(topic -> into.add(topic, "without it", edit.changes()));
    }
  }

  /** Adds to each op the attributes and keywords that the facts offer, or that the input shows. */
  static void addOptions(Variations into) {
    for (Op op : into.workingOps()) {
      Stream<String> listed =
          into.repertoire.alternatives(Alternative.Aspect.OPTION).stream()
              .filter(each -> each.fitsOp(op.name()))
              .map(Alternative::text);
      Stream<String> seen =
          entriesInTheInput(into, op)
              .filter(entry -> !Header.isStructural(entry.key()))
              .collect(toMap(DictionaryEntry::key, entry -> entry, (a, b) -> a, LinkedHashMap::new))
              .values()
              .stream()
              .limit(MOST_LEARNT)
              .map(entry -> "{" + textOf(entry) + "}");
      Topic topic = new Topic("The options of " + into.nameOf(op), 0.3, 0.7);
      Stream.concat(listed, seen)
          .filter(option -> !hasWord(op, option.replaceAll("^\\{?\"?([\\w.-]*)(?s).*", "$1")))
          .forEach(option -> addOption(into, topic, op, option));
    }
  }

  private static boolean hasWord(Op op, String word) {
    IntArrayList own = new IntArrayList();
    op.forEachOwnToken(own::add);
    return own.anySatisfy(token -> op.tokens().unquoted(token).equals(word));
  }

  /** Custom syntax does not show where an option goes, so each likely place is offered in turn. */
  private static void addOption(Variations into, Topic topic, Op op, String option) {
    Tokens tokens = into.tokens;
    String label = "with " + Variations.quote(option);
    List<DictionaryEntry> entries = new Header(op).entries();
    boolean dictionary = option.startsWith("{");
    if (dictionary && !entries.isEmpty()) {
      int first = tokens.start(entries.get(0).slot().range().from());
      into.add(
          topic, label, Variations.insert(first, option.substring(1, option.length() - 1) + ", "));
      return;
    }
    int colon = tokens.find(op.body(), Kind.COLON);
    int last = op.body().to() - 1;
    int beforeTypes = colon < 0 ? last : colon - 1;
    for (int token :
        dictionary || option.contains("<") || option.contains("=")
            ? List.of(beforeTypes, last, op.nameToken())
            : List.of(op.nameToken(), beforeTypes)) {
      into.add(topic, label, Variations.insert(tokens.end(token), " " + option));
    }
  }
}
