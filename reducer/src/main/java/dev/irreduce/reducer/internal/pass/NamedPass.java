package dev.irreduce.reducer.internal.pass;

import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import dev.irreduce.reducer.internal.edit.Pass;
import java.util.ArrayList;
import java.util.List;

/** Holds what a pass says of itself. */
abstract class NamedPass implements Pass {
  private final String name;
  private final String description;
  private final Effort effort;

  NamedPass(String name, String description) {
    this(name, description, Effort.FULL);
  }

  NamedPass(String name, String description, Effort effort) {
    this.effort = effort;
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
  public final boolean isRetried() {
    return effort.retried();
  }

  @Override
  public int patience(EditContext subject) {
    return effort.patience();
  }

  @Override
  public final List<Edit> propose(EditContext subject) {
    List<Edit> edits = new ArrayList<>();
    propose(subject, edits);
    return edits;
  }

  abstract void propose(EditContext subject, List<Edit> edits);
}
