package dev.irreduce.reducer.internal.triage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.irreduce.oracles.internal.failure.Blame;
import dev.irreduce.oracles.internal.process.ShellWords;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import dev.irreduce.reducer.TriageResult;
import dev.irreduce.reducer.internal.document.DisplayLimits;
import dev.irreduce.reducer.internal.document.Document;
import dev.irreduce.reducer.internal.document.Table;
import dev.irreduce.reducer.internal.document.Text;
import dev.irreduce.reducer.internal.evidence.Run;
import dev.irreduce.reducer.internal.io.DurableFiles;
import dev.irreduce.reducer.internal.io.Json;
import dev.irreduce.reducer.internal.report.Reports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Writes what a triage leaves for the user: the index, groups.tsv, the summary and the JSON. */
final class TriageIndex {
  private static final int MOST_LINES = 40;
  private static final int MOST_CHARS = 4000;
  private static final int MOST_FILES = 200;
  private static final int MOST_IN_SUMMARY = 30;

  private final TriageFolder folder;
  private final int unseen;
  private final int calls;

  /** The open bugs: the new first, and then by name. */
  private final List<Bug> open;

  private record Entry(
      String name,
      @JsonProperty("new") boolean isNew,
      String failure,
      String pass,
      List<String> files,
      @JsonProperty("run_dir") Optional<Path> evidence)
      implements TriageResult.Group {}

  private record Result(
      List<TriageResult.Group> groups,
      List<String> fixed,
      int calls,
      Path folder,
      String summary,
      String json)
      implements TriageResult {}

  /** {@code unseen} is the number of files that the time limit left. */
  TriageIndex(TriageFolder folder, int unseen, int calls) {
    this.folder = folder;
    this.unseen = unseen;
    this.calls = calls;
    open =
        folder.openBugs().stream()
            .sorted(
                Comparator.comparing((Bug bug) -> bug.status)
                    .thenComparing(bug -> bug.name.length())
                    .thenComparing(bug -> bug.name))
            .toList();
  }

  TriageResult write() throws IOException {
    for (Bug bug : folder.bugs) {
      Optional<Path> run = evidenceOf(bug);
      if (run.isPresent() && !Files.exists(run.orElseThrow().resolve("report.html"))) {
        Reports.of(run.orElseThrow()).write();
      }
    }
    write("index.md", page("report.md").markdown());
    write("index.html", page("report.html").html());
    write("groups.tsv", groups());
    List<TriageResult.Group> entries =
        open.stream().<TriageResult.Group>map(this::entryOf).toList();
    List<String> fixed = withStatus(Bug.Status.JUST_FIXED).stream().map(bug -> bug.name).toList();
    ObjectNode json =
        Json.object()
            .put("event", "triage")
            .put("groups", open.size())
            .put("new", withStatus(Bug.Status.NEW).size())
            .put("fixed", fixed.size())
            .put("calls", calls)
            .put("files", folder.findings.size())
            .put("passing", files(Sighting.Kind.PASSES).size())
            .put("invalid", files(Sighting.Kind.INVALID).size())
            .put("untested", files(Sighting.Kind.UNTESTED).size() + unseen)
            .put("run_dir", folder.path.toString());
    json.putArray("bugs").addAll(entries.stream().map(Json::tree).toList());
    return new Result(entries, fixed, calls, folder.path, summary(), json + "\n");
  }

  private void write(String name, String text) throws IOException {
    DurableFiles.replaceUnsynced(folder.path.resolve(name), text.getBytes(UTF_8));
  }

  private Optional<Path> evidenceOf(Bug bug) {
    return bug.reproducer()
        .map(own -> folder.runFolder(own.run()))
        .filter(run -> Files.exists(run.resolve("run.json")));
  }

  private Entry entryOf(Bug bug) {
    return new Entry(
        bug.name,
        bug.status == Bug.Status.NEW,
        bug.latest.failure().cause(),
        bug.pass(),
        folder.filesOf(bug).stream().map(Finding::file).toList(),
        evidenceOf(bug));
  }

  private List<Bug> withStatus(Bug.Status status) {
    return folder.bugs.stream().filter(bug -> bug.status == status).toList();
  }

  private List<Finding> files(Sighting.Kind kind) {
    return folder.findings.values().stream()
        .filter(file -> file.sighting().kind() == kind)
        .toList();
  }

  private String groups() {
    StringBuilder lines = new StringBuilder();
    BiConsumer<List<Finding>, String> add =
        (files, group) ->
            files.forEach(
                file ->
                    lines
                        .append(
                            Text.visible(
                                file.file().replace("\t", "\\u{9}").replace("\n", "\\u{a}")))
                        .append("\t" + group + "\n"));
    open.forEach(bug -> add.accept(folder.filesOf(bug), bug.name));
    add.accept(files(Sighting.Kind.PASSES), "PASS");
    add.accept(files(Sighting.Kind.INVALID), "INVALID");
    add.accept(files(Sighting.Kind.UNTESTED), "INVALID");
    return lines.toString();
  }

  /** The counts, and what was left undone. */
  private List<String> sentences() {
    List<String> lines = new ArrayList<>();
    lines.add(
        String.format(
            Locale.ROOT,
            "%s, %,d new, %,d newly fixed. %s: %,d failing, %,d passing, %,d invalid.",
            Text.count(open.size(), "bug"),
            withStatus(Bug.Status.NEW).size(),
            withStatus(Bug.Status.JUST_FIXED).size(),
            Text.count(folder.findings.size() + unseen, "file"),
            files(Sighting.Kind.FAILS).size(),
            files(Sighting.Kind.PASSES).size(),
            files(Sighting.Kind.INVALID).size()));
    int untested = files(Sighting.Kind.UNTESTED).size();
    if (untested > 0) {
      lines.add(Text.count(untested, "file") + " could not be tested; the index says why.");
    }
    long rough =
        open.stream()
            .filter(
                bug -> bug.reproducer().map(own -> !own.isFinished()).orElse(bug.remark.isEmpty()))
            .count();
    if (unseen > 0) {
      lines.add("Left for the next triage: " + Text.count(unseen, "file") + " to run.");
    }
    if (rough > 0) {
      lines.add("Left for the next triage: " + Text.count(rough, "reduction") + " to finish.");
    }
    return lines;
  }

  private String summary() {
    String table =
        open.isEmpty() ? "" : table(open, "").abridged(MOST_IN_SUMMARY, 70).toString() + "\n";
    return table
        + String.join("\n", sentences())
        + "\nIt took "
        + Text.count(calls, "oracle call")
        + ".\nIndex: "
        + Text.oneLine(folder.path.resolve("index.md").toString())
        + " (and .html)\n";
  }

  private Table table(List<Bug> bugs, String report) {
    Table table = new Table("bug", "status", "files", "ops", "pass", "failure");
    for (Bug bug : bugs) {
      Blame blame = bug.latest.failure();
      table.add(
          bug.name,
          Text.label(bug.status).replace('_', ' '),
          Text.number(bug.files.size()),
          bug.reproducer().map(own -> Text.number(own.ops())).orElse("-"),
          bug.pass().isEmpty() ? "-" : bug.pass(),
          Text.clip(blame.cause(), 160));
      evidenceOf(bug).ifPresent(run -> table.link(bug.name + "/" + report));
    }
    return table;
  }

  /** The index, with links to the reports of this name. */
  private Document page(String report) throws IOException {
    Document page = new Document("Triage");
    sentences().forEach(page::paragraph);
    if (!open.isEmpty()) {
      page.table(table(open, report));
    }
    List<Bug> fixed = new ArrayList<>(withStatus(Bug.Status.JUST_FIXED));
    fixed.addAll(withStatus(Bug.Status.FIXED));
    if (!fixed.isEmpty()) {
      Table table = new Table("bug", "status", "failure", "its reproducer now");
      for (Bug bug : fixed) {
        String status = Text.label(bug.status).replace('_', ' ');
        table.add(bug.name, status, bug.latest.failure().cause(), bug.remark);
        evidenceOf(bug).ifPresent(run -> table.link(bug.name + "/" + report));
      }
      page.heading("Fixed").table(table);
    }
    for (Bug bug : open) {
      describe(bug, page);
    }
    if (files(Sighting.Kind.FAILS).size() < folder.findings.size()) {
      page.heading("Files without a report");
      list(page, Sighting.Kind.UNTESTED, "Not tested");
      list(page, Sighting.Kind.INVALID, "Invalid");
      list(page, Sighting.Kind.PASSES, "Passing");
    }
    return page;
  }

  private void list(Document page, Sighting.Kind kind, String title) {
    Table table = kind == Sighting.Kind.PASSES ? new Table("file") : new Table("file", "why");
    for (Finding file : files(kind)) {
      if (kind == Sighting.Kind.PASSES) {
        table.add(file.file());
      } else {
        table.add(file.file(), file.sighting().detail());
      }
    }
    if (table.size() > 0) {
      page.fold(
          new Document(title + ": " + Text.count(table.size(), "file"))
              .table(DisplayLimits.HTML.fit(table)));
    }
  }

  private void describe(Bug bug, Document page) throws IOException {
    Blame blame = bug.latest.failure();
    page.heading(
        bug.name
            + (bug.status == Bug.Status.NEW ? " (new): " : ": ")
            + Text.clip(blame.cause(), 160));
    if (!bug.remark.isEmpty()) {
      page.paragraph(bug.remark);
    }
    if (evidenceOf(bug).isPresent()) {
      Run run = Run.read(evidenceOf(bug).orElseThrow());
      Specimen own = bug.specimens.get(0);
      page.paragraph(
          "Reduced from "
              + own.origin().file()
              + " to "
              + Text.count(own.ops(), "op")
              + (own.isFinished() ? "." : ", so far.")
              + own.passesIf().stream()
                  .map(each -> " It passes if " + each + ".")
                  .collect(joining()));
      String result = bug.name + "/" + run.output().getFileName();
      List<String> words = run.test().words();
      if (!words.isEmpty()) {
        page.code("sh", ShellWords.join(TestCommand.fill(words, result, ShellWords.quote(result))));
      }
      page.code("mlir", Text.head(new String(run.text(run.best()), UTF_8), MOST_LINES, MOST_CHARS));
    }
    List<Finding> files = folder.filesOf(bug);
    Map<String, List<Finding>> byKey =
        files.stream()
            .collect(groupingBy(file -> file.sighting().key(), LinkedHashMap::new, toList()));
    List<String> reasons =
        Stream.concat(byKey.values().stream().map(TriageIndex::likeness), bug.merges.stream())
            .toList();
    if (reasons.size() == 1) {
      page.paragraph("Why grouped: " + reasons.get(0));
    } else if (!reasons.isEmpty()) {
      page.paragraph("Why grouped:").numbered(reasons.stream().limit(MOST_LINES).toList());
    }
    Table table = new Table("file", "pass", "failure");
    for (Finding file : files) {
      table.add(file.file(), file.sighting().failure().pass(), file.sighting().failure().cause());
    }
    page.fold(
        new Document(Text.count(files.size(), "file")).table(table.abridged(MOST_FILES, 300)));
  }

  /** What the files with one key have in common. */
  private static String likeness(List<Finding> files) {
    Sighting sighting = files.get(0).sighting();
    Blame blame = sighting.failure();
    boolean passAlone = blame.isVague() && !blame.pass().isEmpty();
    return Text.count(files.size(), "file")
        + (passAlone
            ? " with a " + blame.signal().label() + " of unknown place"
            : " with \""
                + blame.message()
                + "\""
                + (blame.code().isEmpty() ? "" : " in " + blame.code()))
        + (blame.scope() == Blame.Scope.CODE
            ? " during any pass"
            : blame.pass().isEmpty() || blame.message().endsWith(" during " + blame.pass())
                ? ""
                : " during " + blame.pass())
        + sighting.failedControls().stream()
            .map(line -> ", and failing with " + line + " too")
            .collect(joining())
        + ".";
  }
}
