package dev.irreduce.oracles;

import java.util.Locale;

/** What an edit does to a program's meaning, from the strongest claim to the weakest. */
public enum Tag {
  /** Provably keeps the output. */
  PRESERVE,
  /** Changes the output in a defined way. */
  REPLACE,
  /** May leave the meaning undefined. */
  RELAX,
  /** A probe, which is recorded and never kept. */
  OBSERVE;

  /** The one of the two that claims less. */
  public Tag weakest(Tag other) {
    return compareTo(other) >= 0 ? this : other;
  }

  /** The spelling in reports, flags and {@code REDUCE_TAG}. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
