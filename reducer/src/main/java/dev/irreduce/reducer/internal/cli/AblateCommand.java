package dev.irreduce.reducer.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.irreduce.oracles.Calibrated;
import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.TestCommand;
import dev.irreduce.parser.Facts;
import dev.irreduce.parser.Program;
import dev.irreduce.parser.Source;
import dev.irreduce.reducer.internal.ablate.Ablation;
import dev.irreduce.reducer.internal.ablate.AblationReport;
import dev.irreduce.reducer.internal.ablate.Manifest;
import dev.irreduce.reducer.internal.ablate.Suggestions;
import dev.irreduce.reducer.internal.ablate.Variant;
import dev.irreduce.reducer.internal.evidence.Conclusion;
import dev.irreduce.reducer.internal.evidence.DurableFiles;
import dev.irreduce.reducer.internal.evidence.Run;
import dev.irreduce.reducer.internal.evidence.RunFolder;
import dev.irreduce.reducer.internal.evidence.RunHeader;
import dev.irreduce.reducer.internal.search.Journal;
import dev.irreduce.reducer.internal.search.Pace;
import dev.irreduce.reducer.internal.search.Trials;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "ablate",
    mixinStandardHelpOptions = true,
    versionProvider = Version.class,
    sortOptions = false,
    usageHelpWidth = 100,
    customSynopsis = {
      "reduce ablate MANIFEST [OPTION]...",
      "       reduce ablate --suggest FILE [-o MANIFEST] [-- COMMAND...]"
    },
    description = "Run your own hypotheses about a failure, as variants of the IR.")
final class AblateCommand implements Callable<Integer> {

  private final Console console;
  private final Arguments arguments;

  @Parameters(paramLabel = "MANIFEST", description = "A YAML file; with --suggest, the IR.")
  @SuppressWarnings("NullAway.Init") // picocli sets it.
  Path file;

  @Option(
      names = "--suggest",
      description = "Print a first manifest, with a variant for each concept in the IR.")
  boolean suggest;

  @Option(
      names = "--reduce",
      description = "Go on to reduce the smallest survivor automatically, in the same chain.")
  boolean reduce;

  @Option(
      names = "--from",
      paramLabel = "ID",
      description = "Lead the chain to this variant instead of the smallest.")
  String from = "";

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description =
          "Where the survivor goes (default: NAME.reduced.EXT, beside the manifest); with"
              + " --suggest, the manifest.")
  @Nullable Path output;

  @Option(
      names = "--run-dir",
      paramLabel = "DIR",
      description = "Where the variants and evidence go (default: MANIFEST.reduce).")
  @Nullable Path runDir;

  @Mixin FactsOptions facts = new FactsOptions();
  @Mixin RunOptions options = new RunOptions();

  AblateCommand(Console console, Arguments arguments) {
    this.console = console;
    this.arguments = arguments;
  }

  @Override
  public Integer call() throws IOException, InterruptedException, OracleException {
    options.validate();
    try (Progress progress = new Progress(console, false, options.quiet)) {
      if (suggest) {
        return suggest(progress);
      }
      Failure.require(arguments.command().isEmpty(), "the command belongs in the manifest");
      Source text = Intake.readable(Input.read(file), note -> progress.note(file + ": " + note));
      Manifest manifest = Manifest.read(text);
      Failure.require(
          from.isEmpty() || manifest.variants().stream().anyMatch(entry -> entry.id().equals(from)),
          "--from: " + file + " has no variant '" + from + "'");
      ManifestTest test =
          new ManifestTest(manifest, requireNonNull(file.toAbsolutePath().getParent()), facts);
      try {
        return run(text, manifest, test, progress);
      } catch (OracleException first) {
        // A test that finds the candidate through its variables may refuse it as an argument.
        try {
          return run(text, manifest, test.withoutArgument().orElseThrow(() -> first), progress);
        } catch (OracleException second) {
          throw first;
        }
      }
    }
  }

  private int suggest(Progress progress) throws IOException, InterruptedException {
    Facts known = facts.load();
    Source source =
        new InputOptions()
            .intake(null, null, known, progress::note)
            .accept(Input.read(file))
            .source();
    Path folder =
        output == null
            ? Path.of("").toAbsolutePath()
            : requireNonNull(output.toAbsolutePath().getParent());
    Matcher target = Pattern.compile("\"cuda:(\\d+)\"").matcher(source.raw());
    String manifest =
        Suggestions.of(
            Program.parse(source, known),
            folder.normalize().relativize(file.toAbsolutePath().normalize()).toString(),
            arguments.command().orElse(List.of()).stream()
                .map(TestCommand::quote)
                .collect(joining(" ")),
            target.find() ? "sm" + target.group(1) : "");
    if (output == null) {
      console.out().print(manifest);
    } else {
      Failure.require(
          !Files.exists(output),
          output + ": is there already, and a manifest is never overwritten");
      DurableFiles.replace(output, manifest.getBytes(UTF_8));
    }
    return 0;
  }

  private int run(Source text, Manifest manifest, ManifestTest test, Progress progress)
      throws IOException, InterruptedException, OracleException {
    Request request = test.request(console);
    options.inherit(request.run);
    Intake intake = request.intake(progress::note);
    Input baseline =
        new Input(test.read(manifest.file(), intake), Optional.of(test.path(manifest.file())));
    try (Session session = Session.open(request, baseline, options.site, progress::note)) {
      List<Variant> variants =
          Variant.all(manifest, session.program, field -> test.read(field, intake));
      variants.stream()
          .filter(each -> !each.warning().isEmpty())
          .forEach(each -> progress.warn(each.id() + ": " + each.warning()));
      Path result =
          requireNonNullElse(output, file.resolveSibling(baseline.defaultOutput().getFileName()));
      Destinations.checkOutput(session, result);
      Destinations.checkSpares(
          result, Stream.concat(Stream.of(file), test.files().stream()).toList());
      RunHeader header = session.header(result);
      Path path = Destinations.newFolder(runDir, file.toString());
      try (RunFolder folder =
          RunFolder.create(path, header, session.program.source().bytes(), options.diskLimit())) {
        Driver driver = new Driver(session, folder, result, options, console, progress);
        Calibrated oracle = driver.calibrate();
        folder.begin(session.program, oracle.baseline());
        DurableFiles.replace(path.resolve("manifest.yaml"), text.bytes());
        Files.createDirectory(path.resolve(Variant.FOLDER));
        for (Variant variant : variants) {
          DurableFiles.replace(variant.fileIn(path, header), variant.program().source().bytes());
        }
        Journal journal = new Journal();
        journal.listen(folder);
        Ablation ablation;
        try (Trials trials =
            new Trials(
                session.program,
                oracle,
                journal,
                Pace.of(options.site.jobs(), Integer.MAX_VALUE))) {
          ablation = Ablation.run(variants, oracle, trials, test::commandOf, from);
        }
        folder.startSegment(Version.number());
        folder.conclude(Conclusion.beforeTheSearch(oracle, session.bench.calls()));
        report(manifest, ablation, folder.read(), result, progress);
        Failure.require(
            from.isEmpty() || ablation.chosen().id().equals(from),
            "--from: " + from + " was not kept");
        if (reduce) {
          folder.begin(session.program, oracle.baseline());
          return driver.search(oracle, 0);
        }
        return 0;
      }
    }
  }

  private void report(Manifest manifest, Ablation ablation, Run run, Path result, Progress progress)
      throws IOException {

    for (int i = 0; i < manifest.variants().size(); i++) {
      Manifest.Entry entry = manifest.variants().get(i);
      Manifest.Result now = ablation.rows().get(i + 1).result();
      if (entry.recorded() != Manifest.Result.PENDING && entry.recorded() != now) {
        progress.warn(
            entry.id()
                + ": the manifest says "
                + entry.recorded().label()
                + ", but now it is "
                + now.label());
      }
    }
    AblationReport report = new AblationReport(ablation, run);
    DurableFiles.replace(run.folder().resolve("ablation.md"), report.markdown().getBytes(UTF_8));
    console.out().print(options.json ? report.json(result) + "\n" : report.markdown());
    console.out().flush();
    if (!reduce) {
      progress.note(
          "to reduce " + ablation.chosen().id() + " automatically, " + Driver.howToResume(run));
    }
  }
}
