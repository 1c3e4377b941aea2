package dev.irreduce.reducer.internal.pass;

import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import dev.irreduce.reducer.internal.edit.Pass;
import java.util.ArrayList;
import java.util.List;

/** The base of every built-in kind of edit. It holds the name, the description and the effort. */
abstract class NamedPass implements Pass {
  private final String name;
  private final String description;
  private final CallBudget effort;

  NamedPass(String name, String description) {
    this(name, description, CallBudget.FULL);
  }

  NamedPass(String name, String description, CallBudget effort) {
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
  public int patience(EditContext context) {
    return effort.patience();
  }

  @Override
  public final List<Edit> propose(EditContext context) {
    List<Edit> edits = new ArrayList<>();
    propose(context, edits);
    return edits;
  }

  abstract void propose(EditContext context, List<Edit> edits);
}
