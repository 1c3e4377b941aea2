package dev.irreduce.reducer.internal.report;

import dev.irreduce.oracles.internal.process.ShellWords;
import dev.irreduce.reducer.internal.document.DisplayLimits;
import dev.irreduce.reducer.internal.document.Document;
import dev.irreduce.reducer.internal.document.Table;
import dev.irreduce.reducer.internal.evidence.RecordedVariables;
import dev.irreduce.reducer.internal.evidence.RunHeader;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The report's section on where, and with which tools, a run took place. */
final class SetupSection {
  private SetupSection() {}

  static void addTo(Document page, RunHeader header, Set<String> gpuTargets, DisplayLimits limits) {
    Table table = new Table("what", "value");
    table.add("host", header.system());
    if (!gpuTargets.isEmpty()) {
      table.add("GPU target", String.join(", ", gpuTargets));
    }
    for (Map.Entry<String, String> version : header.versions().entrySet()) {
      table.add(version.getKey(), version.getValue());
    }
    table.add("started", time(header.started()));
    page.heading("Environment").table(limits.fit(table));

    List<String> words = new ArrayList<>(List.of("reduce"));
    for (String argument : header.arguments()) {
      words.add(ShellWords.quote(argument));
    }
    Table details = new Table("what", "value");
    details.add("folder", header.directory());
    details.add("SHA-256 of the input", header.input().hash());
    if (!header.test().hash().isEmpty()) {
      details.add("SHA-256 of " + header.test().program().getFileName(), header.test().hash());
    }
    // Release 0.1.0 recorded more names, and a report is pasted in public.
    for (Map.Entry<String, String> variable :
        RecordedVariables.of(header.environment()).entrySet()) {
      details.add(variable.getKey(), variable.getValue());
    }
    page.fold(
        new Document("Command line, hashes and variables")
            .code(
                "sh",
                header.arguments().isEmpty()
                    ? "# A program started this run."
                    : limits.fit(String.join(" ", words)))
            .table(limits.fit(details)));
  }

  static String time(Instant instant) {
    return instant
        .truncatedTo(ChronoUnit.SECONDS)
        .toString()
        .replace('T', ' ')
        .replace("Z", " UTC");
  }
}
