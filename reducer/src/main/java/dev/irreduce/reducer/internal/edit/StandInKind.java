package dev.irreduce.reducer.internal.edit;

/** A kind of stand-in: a value that replaces one whose producer was removed. */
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
