package dev.irreduce.parser.internal.model;

import dev.irreduce.parser.internal.syntax.Fault;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;

/** Links each {@code #name} and {@code !name} to its alias. */
final class AliasResolver {
  final List<Alias> aliases = new ArrayList<>();
  final IntObjectHashMap<Alias> byUse = new IntObjectHashMap<>();
  final List<Fault> faults = new ArrayList<>();

  private final Tokens tokens;
  private final Map<String, Entry> defined = new HashMap<>();

  private record Entry(Alias alias, IntArrayList uses) {}

  AliasResolver(Tokens tokens) {
    this.tokens = tokens;
  }

  /** Earlier chunks stay in reach, since a tool that does not split its input sees them too. */
  void resolve(List<Region> chunks, List<Range> definitions) {
    int next = 0;
    for (Region chunk : chunks) {
      for (; next < definitions.size() && definitions.get(next).from() < chunk.close; next++) {
        define(definitions.get(next), chunk);
      }
      findUses(chunk.range());
    }
  }

  private void define(Range range, Region chunk) {
    IntArrayList uses = new IntArrayList(2);
    Alias alias = new Alias(tokens.text(range.from()), range, uses.asUnmodifiable());
    aliases.add(alias);
    Entry old = defined.put(alias.name(), new Entry(alias, uses));
    if (old != null && chunk.range().contains(old.alias().range().from())) {
      faults.add(
          new Fault(tokens.start(range.from()), "alias " + alias.name() + " is defined twice"));
    }
  }

  private void findUses(Range range) {
    int freeTextEnd = 0;
    for (int token = range.from(); token < range.to(); token++) {
      if (!tokens.is(token, Kind.HASH) && !tokens.is(token, Kind.BANG)) {
        continue;
      }
      if (tokens.is(token + 1, Kind.LESS) && tokens.touchesPrevious(token + 1)) {
        freeTextEnd = Math.max(freeTextEnd, tokens.partner(token + 1));
        continue;
      }
      String name = tokens.text(token);
      Entry entry = defined.get(name);
      if (entry == null) {
        if (name.indexOf('.') < 0 && !Character.isDigit(name.charAt(1)) && token > freeTextEnd) {
          faults.add(new Fault(tokens.start(token), "alias " + name + " is not defined"));
        }
      } else if (entry.alias().range().from() != token) {
        entry.uses().add(token);
        byUse.put(token, entry.alias());
      }
    }
  }
}
