package dev.irreduce.reducer.internal.edit;

import java.util.List;

/** Proposes one kind of edit. It runs no processes, touches no files and keeps no state. */
public interface Pass {
  /** The name in {@code --list-edits}, the journal and the reports. */
  String name();

  /** One line for {@code --list-edits}. */
  String description();

  /** Edits that each apply to the program as it is, the most promising first. */
  List<Edit> propose(EditContext context);

  /** Whether an edit that failed is tried again once the program has shrunk. */
  boolean isRetried();

  /** How many edits in a row may fail before the search gives up on this kind of edit. */
  int patience(EditContext context);
}
