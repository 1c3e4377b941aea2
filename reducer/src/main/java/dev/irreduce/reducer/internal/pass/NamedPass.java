package dev.irreduce.reducer.internal.pass;

import dev.irreduce.reducer.internal.repair.Subject;
import java.util.ArrayList;
import java.util.List;

/** Holds a pass's name and description. */
abstract class NamedPass implements Pass {
  private final String name;
  private final String description;

  NamedPass(String name, String description) {
    this.name = name;
    this.description = description;
  }

  @Override
  public final String name() {
    return name;
  }

  @Override
  public final String description() {
    return description;
  }

  @Override
  public final List<Edit> propose(Subject subject) {
    List<Edit> edits = new ArrayList<>();
    propose(subject, edits);
    return edits;
  }

  abstract void propose(Subject subject, List<Edit> edits);
}
