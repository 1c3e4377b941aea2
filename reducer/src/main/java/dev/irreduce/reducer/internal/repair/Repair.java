package dev.irreduce.reducer.internal.repair;

/** A way to supply a value whose producer has gone. */
public enum Repair {
  ARGUMENT("a new argument"),
  ZERO("zero"),
  ONE("one"),
  ANY("a fresh value"),
  POISON("poison");

  private final String phrase;

  Repair(String phrase) {
    this.phrase = phrase;
  }

  public String phrase() {
    return phrase;
  }
}
