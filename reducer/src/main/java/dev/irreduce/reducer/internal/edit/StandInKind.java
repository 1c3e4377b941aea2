package dev.irreduce.reducer.internal.edit;

/** A way to supply a value whose producer has gone. */
public enum StandInKind {
  ARGUMENT("a new argument"),
  ZERO("zero"),
  ONE("one"),
  ANY("a fresh value"),
  POISON("poison");

  private final String phrase;

  StandInKind(String phrase) {
    this.phrase = phrase;
  }

  public String phrase() {
    return phrase;
  }
}
