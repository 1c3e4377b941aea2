package dev.irreduce.reducer.internal.triage;

import dev.irreduce.reducer.InputException;
import dev.irreduce.reducer.internal.input.Input;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Puts failing files into groups, and merges and splits those once they have reproducers. */
final class Grouping {
  /** A group is split no further once this many of its files have turned out to belong in it. */
  private static final int MOST_SPECIMENS = 4;

  private final TriageFolder folder;
  private final SameBug sameBug;
  private final Function<Sighting, String> stamps;

  /** The bugs whose reproducers have changed since they were last compared with the others. */
  private final Set<Bug> changed = new HashSet<>();

  /** The places of files with vague failures that have not been compared with a reproducer. */
  private final Set<String> unsettled = new HashSet<>();

  Grouping(TriageFolder folder, SameBug sameBug, Function<Sighting, String> stamps) {
    this.folder = folder;
    this.sameBug = sameBug;
    this.stamps = stamps;
  }

  /** Adds a new file to the group that has its key, or starts one. */
  void add(Finding finding) {
    String key = finding.sighting().key();
    Bug bug =
        folder.bugs.stream()
            .filter(each -> each.isOpen() && each.keys.contains(key))
            .findFirst()
            .orElseGet(() -> newBug(finding));
    bug.add(finding);
    if (bug.specimens.isEmpty()) {
      bug.remark = "";
    }
    doubt(finding);
  }

  private void doubt(Finding finding) {
    if (finding.sighting().failure().isVague()) {
      unsettled.add(finding.place());
    }
  }

  private Bug newBug(Finding first) {
    Bug bug = new Bug(first.sighting());
    bug.stamp = stamps.apply(first.sighting());
    folder.bugs.add(bug);
    changed.add(bug);
    return bug;
  }

  /** Gives a bug its first reproducer, or a later state of that. */
  void setReproducer(Bug bug, Specimen specimen) {
    if (bug.reproducer().filter(specimen::equals).isPresent()) {
      return;
    }
    folder.filesOf(bug).forEach(this::doubt);
    if (bug.specimens.isEmpty()) {
      bug.specimens.add(specimen);
      bug.latest = specimen.origin().sighting();
    } else {
      bug.specimens.set(0, specimen);
    }
    bug.specimens.forEach(each -> unsettled.remove(each.origin().place()));
    changed.add(bug);
  }

  /** Merges each bug into the earliest that it is one with. */
  void merge() throws IOException, InterruptedException {
    List<Bug> open = new ArrayList<>(folder.openBugs());
    for (int later = 1; later < open.size(); later++) {
      Bug bug = open.get(later);
      for (Bug earlier : open.subList(0, later)) {
        Optional<String> reason =
            changed.contains(earlier) || changed.contains(bug)
                ? sameBug.reason(earlier, bug)
                : Optional.empty();
        if (reason.isPresent()) {
          if (bug.specimens.isEmpty()) {
            unsettled.removeAll(bug.files);
          }
          earlier.absorb(bug, reason.orElseThrow());
          folder.bugs.remove(bug);
          open.remove(later);
          // What it has gained may tie it to a bug that was passed over.
          changed.add(earlier);
          later = Math.max(0, open.indexOf(earlier) - 1);
          break;
        }
      }
    }
    changed.clear();
  }

  /**
   * A vague failure, such as a hang, may hide a second bug. Files that lack an op of the reproducer
   * therefore become a group of their own, which is merged back if it reduces to the same.
   *
   * @return whether there is a new group to reduce
   */
  boolean split() {
    int before = folder.bugs.size();
    for (Bug bug : folder.openBugs()) {
      Bug strays = null;
      boolean canTell = bug.reproducer().filter(Specimen::isTelling).isPresent();
      for (Finding file : canTell ? folder.filesOf(bug) : List.<Finding>of()) {
        String key = file.sighting().key();
        if (!unsettled.contains(file.place())) {
          continue;
        }
        Optional<Bug> home = homeOf(file, bug);
        if (home.isPresent()) {
          unsettled.remove(file.place());
        } else if (bug.specimens.size() < MOST_SPECIMENS) {
          strays = strays == null ? newBug(file) : strays;
          home = Optional.of(strays).filter(own -> own.latest.key().equals(key));
        }
        home.ifPresent(
            other -> {
              bug.files.remove(file.place());
              other.add(file);
            });
      }
    }
    return folder.bugs.size() > before;
  }

  /** The first bug with the file's key and with a specimen all of whose ops the file has. */
  private Optional<Bug> homeOf(Finding file, Bug present) {
    String text;
    try {
      text = Input.read(Path.of(file.place())).raw();
    } catch (InputException | InvalidPathException gone) {
      return Optional.of(present);
    }
    return Stream.concat(Stream.of(present), folder.openBugs().stream())
        .filter(bug -> bug.keys.contains(file.sighting().key()))
        .filter(
            bug ->
                bug.specimens.stream()
                    .anyMatch(specimen -> specimen.kinds().stream().allMatch(text::contains)))
        .findFirst();
  }
}
