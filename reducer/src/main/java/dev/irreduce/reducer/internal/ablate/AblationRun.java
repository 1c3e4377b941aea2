package dev.irreduce.reducer.internal.ablate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.oracle.Calibrated;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.AblationResult;
import dev.irreduce.reducer.internal.evidence.Conclusion;
import dev.irreduce.reducer.internal.evidence.Run;
import dev.irreduce.reducer.internal.evidence.RunFolder;
import dev.irreduce.reducer.internal.input.Input;
import dev.irreduce.reducer.internal.io.DurableFiles;
import dev.irreduce.reducer.internal.io.InputErrors;
import dev.irreduce.reducer.internal.io.Release;
import dev.irreduce.reducer.internal.io.Yaml;
import dev.irreduce.reducer.internal.judge.BatchJudge;
import dev.irreduce.reducer.internal.judge.Budget;
import dev.irreduce.reducer.internal.judge.Journal;
import dev.irreduce.reducer.internal.run.Driver;
import dev.irreduce.reducer.internal.run.Job;
import dev.irreduce.reducer.internal.run.Notices;
import dev.irreduce.reducer.internal.spec.ProcessKind;
import dev.irreduce.reducer.internal.spec.RunSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs a manifest's variants, and records them in a run folder from which a search can go on. */
public final class AblationRun {
  private AblationRun() {}

  private record Result(String chosen, Path evidence, String summary, String json)
      implements AblationResult {}

  /** Runs them, and leads the chain of steps to the {@code wanted} one, or else to the smallest. */
  public static AblationResult run(Job job, ManifestFile file, String wanted)
      throws IOException, InterruptedException, OracleException {
    Manifest manifest = file.manifest();
    RunSpec spec = job.spec;
    InputErrors.require(
        wanted.isEmpty()
            || manifest.variants().stream().anyMatch(entry -> entry.id().equals(wanted)),
        "--from: " + file.file() + " has no variant '" + wanted + "'");
    InputErrors.require(
        spec.test().kind() instanceof ProcessKind
            || manifest.variants().stream().allMatch(entry -> entry.command().isEmpty()),
        file.file() + ": a variant has its own command, which an oracle in Java cannot run");
    Path path = file.path(manifest.file());
    Input baseline = new Input(job.intake().accept(Input.read(path)).source(), Optional.of(path));
    try (Driver driver =
        new Driver(job, spec.test(), Optional.of(baseline), ProcessKind.Occasion.VERDICTS)) {
      List<Variant> variants = variants(job, driver.program, file);
      Path output =
          requireNonNullElse(
              spec.outputs().output(),
              file.file().resolveSibling(baseline.defaultOutput().getFileName()));

      DurableFiles.requireSpares(
          output, Stream.concat(Stream.of(file.file()), file.files().stream()).toList());
      try (RunFolder folder = driver.newFolder(file.file().toString(), output)) {
        Run start = folder.read();
        Calibrated oracle = driver.begin(folder, false).oracle();
        save(file, variants, start);
        Journal journal = new Journal();
        journal.listen(folder);
        Ablation ablation;
        try (BatchJudge trials =
            new BatchJudge(
                driver.program,
                oracle,
                journal,
                Budget.of(spec.capacity().jobs(), Integer.MAX_VALUE))) {
          ablation = Ablation.run(variants, oracle, trials, file::commandOf, wanted);
        }
        folder.startSegment(Release.version());
        folder.conclude(Conclusion.beforeTheSearch(oracle, driver.calls()));
        warnOfStaleResults(manifest, ablation, job.notices);
        AblationReport report = new AblationReport(ablation, folder.read());
        String markdown = report.markdown();
        DurableFiles.replace(start.folder().resolve("ablation.md"), markdown.getBytes(UTF_8));
        if (start.header().canBeReopened()) {
          job.notices.note(
              ablation.chosen().id()
                  + " can be reduced automatically; "
                  + Driver.howToResume(start));
        }
        return new Result(
            ablation.chosen().id(), start.folder(), markdown, report.json(output) + "\n");
      }
    }
  }

  private static List<Variant> variants(Job job, Program baseline, ManifestFile file)
      throws IOException, InterruptedException {
    Map<Yaml, Source> texts = new HashMap<>();
    for (Yaml field :
        file.manifest().variants().stream().flatMap(entry -> entry.file().stream()).toList()) {
      texts.put(field, job.intake().accept(Input.read(file.path(field))).source());
    }
    List<Variant> variants =
        Variant.all(file.manifest(), baseline, field -> requireNonNull(texts.get(field)));
    variants.stream()
        .filter(each -> !each.warning().isEmpty())
        .forEach(each -> job.notices.warn(each.id() + ": " + each.warning()));
    return variants;
  }

  private static void save(ManifestFile file, List<Variant> variants, Run run) throws IOException {
    DurableFiles.replace(run.folder().resolve("manifest.yaml"), file.text().bytes());
    Files.createDirectory(run.folder().resolve(Variant.FOLDER));
    for (Variant variant : variants) {
      DurableFiles.replace(
          variant.fileIn(run.folder(), run.header()), variant.program().source().bytes());
    }
  }

  private static void warnOfStaleResults(Manifest manifest, Ablation ablation, Notices notices) {
    for (int i = 0; i < manifest.variants().size(); i++) {
      Manifest.Entry entry = manifest.variants().get(i);
      Manifest.Result now = ablation.rows().get(i + 1).result();
      if (entry.recorded() != Manifest.Result.PENDING && entry.recorded() != now) {
        notices.warn(
            entry.id()
                + ": the manifest says "
                + entry.recorded().label()
                + ", but now it is "
                + now.label());
      }
    }
  }
}
