package dev.irreduce.reducer.internal.triage;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.sandbox.SandboxOptions;
import dev.irreduce.oracles.internal.sandbox.SandboxPool;
import dev.irreduce.reducer.TriageResult;
import dev.irreduce.reducer.internal.document.Text;
import dev.irreduce.reducer.internal.io.Hashes;
import dev.irreduce.reducer.internal.io.InputErrors;
import dev.irreduce.reducer.internal.run.Job;
import dev.irreduce.reducer.internal.spec.TestSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** One night's triage. docs/triage.md describes its steps. */
public final class TriageRun {
  private final Job job;
  private final TriageFolder folder;
  private final Examiner examiner;
  private final Reductions reductions;
  private final Grouping grouping;
  private final Crew crew;

  /** The files that have not been looked at yet, by place. */
  private final SortedMap<String, Path> waiting;

  /** The places of all the files that were named. */
  private final Set<String> tonight;

  /** What the test did on the files that no earlier triage had seen. */
  private final List<Finding> fresh = new ArrayList<>();

  /** Whether the known findings were made with another test. */
  private boolean hasNewTest;

  private TriageRun(Job job, TriageFolder folder, SandboxPool pool, SortedMap<String, Path> files)
      throws IOException {
    this.job = job;
    this.folder = folder;
    waiting = files;
    tonight = Set.copyOf(files.keySet());
    examiner = new Examiner(job, pool, folder.calls());
    reductions = new Reductions(examiner, folder);
    grouping = new Grouping(folder, new SameBug(reductions), this::stampOf);
    crew = new Crew(job);
  }

  /**
   * Triages the files in these places.
   *
   * @param recheck whether to run the kept reproducers even if no tool seems to have changed
   */
  public static TriageResult run(Job job, List<Path> places, boolean recheck)
      throws IOException, InterruptedException, OracleException {
    InputErrors.require(!places.isEmpty(), "name a folder of files to triage");
    SortedMap<String, Path> files = FindingFiles.in(places);
    Path first = places.get(0).toAbsolutePath().normalize();
    Path path =
        requireNonNullElse(job.spec.outputs().runDir(), Path.of(first.getFileName() + ".triage"));
    SandboxPool shared = job.parts.pool();
    SandboxOptions site = job.spec.test().site().options(job.spec.capacity().jobs(), path);
    try (TriageFolder folder = TriageFolder.open(path);
        SandboxPool own = shared == null ? new SandboxPool(site.scratch(), site.slots()) : null) {
      SandboxPool pool = shared != null ? shared : requireNonNull(own);
      int callsBefore = pool.executions();
      TriageRun night = new TriageRun(job, folder, pool, files);
      night.run(recheck);
      folder.commit();
      int calls = pool.executions() - callsBefore + job.callsInJava.get();
      TriageResult result = new TriageIndex(folder, night.waiting.size(), calls).write();
      folder.finish();
      return result;
    }
  }

  private void run(boolean recheck) throws IOException, InterruptedException, OracleException {
    folder.findings.values().forEach(known -> examiner.patience.saw(known.sighting()));
    recheck(recheck);
    String test = examiner.describe(job.spec.test());
    if (!test.equals(folder.test)) {
      tonight.forEach(folder::forget);
      hasNewTest = true;
      folder.test = test;
    }
    do {
      examineFiles();
      requireAWorkingTest();
      reduceRoughly();
    } while (!waiting.isEmpty() && hasTime());
    do {
      reduceRoughly();
      polish();
      grouping.merge();
    } while (hasTime() && grouping.split());
    folder.bugs.removeIf(bug -> bug.isOpen() && bug.files.isEmpty() && bug.specimens.isEmpty());
  }

  private boolean hasTime() {
    return job.timeLeft().filter(Duration::isNegative).isEmpty();
  }

  /** Changes if the user's test does, or one of the tools behind a failure. */
  private String stampOf(Sighting failure) {
    TestSpec test = job.spec.test();
    List<String> programs = ToolStamps.programsOf(test);
    return Hashes.of(
        examiner.describe(test)
            + examiner.stamps.of(programs.isEmpty() ? failure.programs() : programs));
  }

  /** After a rebuild, learns from the reproducers which bugs are fixed and how the rest look. */
  private void recheck(boolean all) throws IOException, InterruptedException {
    List<Bug> stale =
        folder.bugs.stream().filter(bug -> all || !bug.stamp.equals(stampOf(bug.latest))).toList();
    crew.map("running reproducers", stale, (bug, position) -> rerun(bug)).forEach(this::update);
  }

  /** Runs a bug's reproducer, or else one of its files. */
  private Optional<Sighting> rerun(Bug bug) throws IOException, InterruptedException {
    Specimen reproducer = bug.reproducer().orElse(null);
    if (reproducer == null) {
      Finding file =
          folder.filesOf(bug).stream().filter(Finding::isIntact).findFirst().orElse(null);
      return file == null
          ? Optional.empty()
          : Optional.of(examiner.examine(Path.of(file.place()), Map.of(), 0).sighting());
    }
    int runs = bug.isOpen() ? reductions.runsToTrust(reproducer) : 1;
    Sighting now = reductions.rerun(reproducer, reproducer, 0);
    for (int attempt = 1; attempt < runs && now.kind() == Sighting.Kind.PASSES; attempt++) {
      now = reductions.rerun(reproducer, reproducer, attempt);
    }
    return Optional.of(now);
  }

  private void update(Bug bug, Sighting now) {
    if (now.kind() == Sighting.Kind.UNTESTED) {
      job.notices.warn(bug.name + ": its reproducer was not run: " + now.detail());
      return;
    }
    if (now.fails()) {
      if (!bug.isOpen()) {
        bug.status = Bug.Status.NEW;
        bug.remark = "It had been fixed, and fails again.";
      } else if (!now.failure().cause().equals(bug.latest.failure().cause())) {
        bug.remark = "Before the tool changed, it failed with: " + bug.latest.failure().cause();
      }
      bug.latest = now;
      bug.keys.add(now.key());
    } else if (bug.isOpen()) {
      bug.status = Bug.Status.JUST_FIXED;
      bug.remark = now.detail().isEmpty() ? "It passes." : "It is refused: " + now.detail();
      // A file that still fails shows a bug that this one had hidden.
      for (Finding file : folder.filesOf(bug)) {
        if (file.isIntact()) {
          waiting.putIfAbsent(file.place(), Path.of(file.place()));
        }
        folder.forget(file.place());
      }
    }
    bug.stamp = stampOf(bug.latest);
  }

  /** Runs the new files. With a time limit, half of what is left is kept for the reductions. */
  private void examineFiles() throws IOException, InterruptedException {
    Reductions.Share share =
        new Reductions.Share(1, job.timeLeft().map(left -> Instant.now().plus(left.dividedBy(2))));
    Map<String, Finding> known = new HashMap<>();
    folder.findings.values().stream()
        .filter(file -> !hasNewTest && file.sighting().kind() != Sighting.Kind.UNTESTED)
        .forEach(file -> known.put(file.identity(), file));
    Map<Path, Finding> found =
        crew.map(
            "running files",
            List.copyOf(waiting.values()),
            (file, position) ->
                share.isSpent() ? Optional.empty() : Optional.of(examiner.examine(file, known, 0)));
    // A file that timed out before it was known how slow the test can be gets another chance.
    found.putAll(
        crew.map(
            "waiting longer for files",
            found.keySet().stream()
                .filter(file -> wasHurried(requireNonNull(found.get(file))))
                .toList(),
            (file, position) ->
                share.isSpent()
                    ? Optional.empty()
                    : Optional.of(examiner.examine(file, Map.of(), 1))));
    found.values().forEach(finding -> add(finding, known.get(finding.identity())));
  }

  private boolean wasHurried(Finding file) {
    return file.sighting().hangs()
        && file.sighting().failure().message().equals("timeout")
        && 2 * file.sighting().millis() < examiner.patience.forAFile(file.bytes()).toMillis();
  }

  /** Records a finding. {@code same} is an earlier one of that name and with those bytes. */
  private void add(Finding finding, @Nullable Finding same) {
    waiting.remove(finding.place());
    Finding before = folder.findings.get(finding.place());
    boolean hasMoved =
        before == null
            && same != null
            && !tonight.contains(same.place())
            && folder.findings.containsKey(same.place());
    Finding earlier = hasMoved ? same : before;
    if (earlier != null
        && earlier.hash().equals(finding.hash())
        && earlier.sighting().equals(finding.sighting())) {
      folder.replace(earlier, finding);
      return;
    }
    if (before == null) {
      fresh.add(finding);
    }
    folder.forget(finding.place());
    folder.findings.put(finding.place(), finding);
    if (finding.sighting().fails()) {
      grouping.add(finding);
    }
  }

  /** A triage in which the test never ran must not look like a night without bugs. */
  private void requireAWorkingTest() throws OracleException {
    boolean isFirstNight = fresh.size() == folder.findings.size();
    Optional<Finding> example =
        fresh.stream()
            .filter(file -> isFirstNight || file.sighting().detail().contains("the test "))
            .findFirst();
    if (example.isPresent()
        && fresh.stream().allMatch(file -> file.sighting().kind() == Sighting.Kind.UNTESTED)) {
      throw new OracleException(
          "none of the new files could be tested. "
              + Text.oneLine(example.orElseThrow().file())
              + ": "
              + Text.visible(example.orElseThrow().sighting().detail()));
    }
  }

  private void reduceRoughly() throws IOException, InterruptedException {
    // Hangs come last, as each of their calls takes the whole timeout.
    List<Bug> bugs =
        folder.openBugs().stream()
            .filter(bug -> bug.specimens.isEmpty() && bug.remark.isEmpty())
            .sorted(Comparator.comparing(bug -> bug.latest.hangs()))
            .toList();
    crew.map(
            "reducing groups",
            bugs,
            (bug, position) ->
                hasTime()
                    ? Optional.of(
                        reductions.rough(folder.filesOf(bug), shareOf(position, bugs.size())))
                    : Optional.empty())
        .forEach(
            (bug, result) -> {
              result.specimen().ifPresent(specimen -> grouping.setReproducer(bug, specimen));
              bug.remark =
                  result.refusal().isEmpty() ? "" : "It was not reduced: " + result.refusal();
            });
  }

  /** Finishes the reductions. The time that some leave over goes to the others in another round. */
  private void polish() throws IOException, InterruptedException {
    List<Bug> bugs = unfinished();
    for (int before = Integer.MAX_VALUE; bugs.size() < before && hasTime(); bugs = unfinished()) {
      int count = bugs.size();
      crew.map(
              "finishing reductions",
              bugs,
              (bug, position) ->
                  hasTime()
                      ? Optional.of(
                          reductions.polish(bug.specimens.get(0), shareOf(position, count)))
                      : Optional.empty())
          .forEach(grouping::setReproducer);
      before = job.timeLeft().isPresent() ? count : 0;
    }
  }

  private List<Bug> unfinished() {
    return folder.openBugs().stream()
        .filter(bug -> bug.reproducer().filter(own -> !own.isFinished()).isPresent())
        .toList();
  }

  /** An equal part of the jobs and of the time that is left, for one of so many bugs. */
  private Reductions.Share shareOf(int position, int count) {
    int jobs = job.spec.capacity().jobs();
    int turns = (count - position + jobs - 1) / jobs;
    return new Reductions.Share(
        Math.max(1, jobs / count),
        job.timeLeft().map(left -> Instant.now().plus(left.dividedBy(turns))));
  }
}
