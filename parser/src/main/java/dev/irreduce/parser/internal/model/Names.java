package dev.irreduce.parser.internal.model;

import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * Numbers the distinct spellings in a text from 0, without making a string of each mention.
 *
 * <p>This is a hash table of its own because it runs on every value name of every candidate. A map
 * of substrings takes two to three times as long.
 */
final class Names {
  /** Spreads similar names over the table. */
  private static final int MIXER = 0x9e3779b9;

  /** After a collision the search goes on this far away, past a run of ten neighbours. */
  private static final int STRIDE = 11;

  /** These bits of a hash hold the last character of the name. */
  private static final int LAST_CHARACTER = 0xff;

  private final String text;
  private final IntArrayList starts = new IntArrayList();
  private final IntArrayList ends = new IntArrayList();

  /** Open addressing. A slot holds a hash in its high half and a number plus one in its low. */
  private long[] slots = new long[64];

  Names(String text) {
    this.text = text;
  }

  int numberOf(int start, int end) {
    int hash = 0;
    for (int at = start; at < end - 1; at++) {
      hash = (hash + text.charAt(at)) * MIXER;
    }
    hash = (hash & ~LAST_CHARACTER) | text.charAt(end - 1);
    int slot = home(hash);
    for (; slots[slot] != 0; slot = next(slot)) {
      int number = (int) slots[slot] - 1;
      if ((int) (slots[slot] >> 32) == hash
          && ends.get(number) - starts.get(number) == end - start
          && text.regionMatches(starts.get(number), text, start, end - start)) {
        return number;
      }
    }
    starts.add(start);
    ends.add(end);
    slots[slot] = (long) hash << 32 | starts.size();
    if (starts.size() * 2 > slots.length) {
      grow();
    }
    return starts.size() - 1;
  }

  /** Names such as %120 to %129 are met together, so they get slots that are cached together. */
  private int home(int hash) {
    int ofTheRest = hash >>> Integer.numberOfLeadingZeros(slots.length - 1);
    return (ofTheRest + (hash & LAST_CHARACTER)) & (slots.length - 1);
  }

  private int next(int slot) {
    return (slot + STRIDE) & (slots.length - 1);
  }

  private void grow() {
    long[] old = slots;
    slots = new long[old.length * 2];
    for (long entry : old) {
      if (entry != 0) {
        int slot = home((int) (entry >> 32));
        while (slots[slot] != 0) {
          slot = next(slot);
        }
        slots[slot] = entry;
      }
    }
  }
}
