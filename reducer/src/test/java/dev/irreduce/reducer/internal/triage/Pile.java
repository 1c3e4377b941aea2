package dev.irreduce.reducer.internal.triage;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.irreduce.reducer.Tools;
import dev.irreduce.reducer.internal.cli.InProcess;
import dev.irreduce.reducer.internal.io.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A folder of files for testdata/triage/pretend-opt, and a copy of that tool. */
public final class Pile {
  public final Path files;
  public final Path run;
  public final Path tool;
  private final Path log;

  public Pile(Path folder) throws IOException {
    files = Files.createDirectory(folder.resolve("files"));
    run = folder.resolve("bugs");
    tool =
        Files.copy(
            Tools.ROOT.resolve("testdata/triage/pretend-opt"),
            folder.resolve("pretend-opt"),
            StandardCopyOption.COPY_ATTRIBUTES);
    log = Files.createFile(folder.resolve("pretend-opt.calls"));
  }

  /** Adds a file with these ops of the dialect t, whose RUN line has these passes. */
  public Pile add(String name, String passes, String... ops) throws IOException {
    StringBuilder text = new StringBuilder("// RUN: " + tool + " " + passes + " %s\n");
    Stream.of(ops).forEach(op -> text.append("\"t." + op + "\"() : () -> ()\n"));
    Files.writeString(files.resolve(name), text);
    return this;
  }

  /** Changes the tool, as a rebuild would. */
  void rebuild(String from, String to) throws IOException {
    assertThat(tool).content().contains(from);
    Files.writeString(tool, Files.readString(tool).replace(from, to));
  }

  /** The names of the files that the tool has been given since this was last asked. */
  List<String> calls() throws IOException {
    List<String> names = Files.readAllLines(log);
    Files.writeString(log, "");
    return names;
  }

  Tools.Result triage(Object... more) {
    return InProcess.reduce(
        Stream.concat(Stream.of("triage", files, "--run-dir", run, "--no-twin"), Stream.of(more))
            .toArray());
  }

  /** The last line of {@code --json}, of a triage that must succeed. */
  JsonNode json(Object... more) {
    Tools.Result result = triage(Stream.concat(Stream.of("--json"), Stream.of(more)).toArray());
    assertThat(result.status()).as(result.err()).isZero();
    return Json.parse(result.out().lines().reduce((first, last) -> last).orElseThrow());
  }

  /** The names of the files in each group of groups.tsv, in its order. */
  public Map<String, List<String>> groups() throws IOException {
    Map<String, List<String>> groups = new LinkedHashMap<>();
    for (String line : Files.readAllLines(run.resolve("groups.tsv"))) {
      String[] cells = line.split("\t", -1);
      assertThat(cells).hasSize(2);
      groups
          .computeIfAbsent(cells[1], any -> new ArrayList<>())
          .add(cells[0].substring(cells[0].lastIndexOf('/') + 1));
    }
    return groups;
  }
}
