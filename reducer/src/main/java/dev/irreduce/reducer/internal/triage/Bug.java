package dev.irreduce.reducer.internal.triage;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A group of files that are taken to have one cause. Its fields are part of triage.json. */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
final class Bug {
  /** In the order of the index. */
  enum Status {
    NEW,
    KNOWN,
    JUST_FIXED,
    FIXED
  }

  /** Such as {@code bug-001}; empty until the triage that found it ends. */
  String name = "";

  Status status = Status.NEW;

  /** How its reproducer failed when it was last run, or else how its first file failed. */
  Sighting latest;

  /** That of the tools at that time; see {@link ToolStamps}. */
  String stamp = "";

  /** A new file with one of these keys joins it. */
  SortedSet<String> keys = new TreeSet<>();

  /** The places of its files. */
  SortedSet<String> files = new TreeSet<>();

  /** The reproducer first, and then those of the groups that were merged into it. */
  List<Specimen> specimens = new ArrayList<>();

  /** Why those groups were merged. */
  List<String> merges = new ArrayList<>();

  /** Why it has no reproducer, if that was tried; or what became of that after a rebuild. */
  String remark = "";

  @JsonCreator(mode = JsonCreator.Mode.PROPERTIES)
  Bug(@JsonProperty("latest") Sighting latest) {
    this.latest = latest;
  }

  boolean isOpen() {
    return status == Status.NEW || status == Status.KNOWN;
  }

  Optional<Specimen> reproducer() {
    return specimens.stream().findFirst();
  }

  /** The pass that fails on the reproducer; empty if that is not known. */
  String pass() {
    return reproducer().map(Specimen::pass).orElse(latest.failure().pass());
  }

  void add(Finding finding) {
    files.add(finding.place());
    keys.add(finding.sighting().key());
  }

  /** Takes over a later bug. A reproducer that has been reported stays, or else the smaller. */
  void absorb(Bug other, String reason) {
    files.addAll(other.files);
    keys.addAll(other.keys);
    boolean isBetter =
        !other.specimens.isEmpty()
            && (specimens.isEmpty()
                || (name.isEmpty() && other.specimens.get(0).ops() < specimens.get(0).ops()));
    specimens.addAll(isBetter ? 0 : specimens.size(), other.specimens);
    if (isBetter) {
      latest = other.latest;
      stamp = other.stamp;
    }
    Stream.concat(other.merges.stream(), Stream.of(reason))
        .filter(each -> !merges.contains(each))
        .forEach(merges::add);
  }
}
