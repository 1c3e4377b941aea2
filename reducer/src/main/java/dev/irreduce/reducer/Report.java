package dev.irreduce.reducer;

/** What a job found, as the command line prints it. Only this library implements the interface. */
public interface Report {
  /** The text for people, ending in a line break. The wording may change between releases. */
  String summary();

  /**
   * The text for programs, as with {@code --json}: one object a line. Fields are added, never
   * removed.
   */
  String json();
}
