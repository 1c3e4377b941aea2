package dev.irreduce.reducer;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What {@link Reducer#triage} found. Only this library implements the interface.
 *
 * @since 0.2.0
 */
public interface TriageResult extends Report {
  /** Files that are taken to show one bug. Only this library implements the interface. */
  interface Group {
    /** Such as {@code bug-001}. It stays the same from night to night. */
    String name();

    /** Whether no earlier triage in the folder had reported it, or it had been fixed. */
    boolean isNew();

    /** The failure in the compiler's own words. */
    String failure();

    /** The pass that fails; empty if that is not known. */
    String pass();

    /** Its files as they were named, the one that was reduced first. */
    List<String> files();

    /** The run folder of its reproducer; empty if none of its files was reduced. */
    Optional<Path> evidence();
  }

  /** The bugs that are not fixed, the new ones first. */
  List<Group> groups();

  /** The names of the bugs that this triage found to be fixed. */
  List<String> fixed();

  /** How often this triage ran the test or a tool. */
  int calls();

  /** The folder with the index. */
  Path folder();
}
