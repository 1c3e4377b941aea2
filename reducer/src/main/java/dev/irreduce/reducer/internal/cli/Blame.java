package dev.irreduce.reducer.internal.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.irreduce.oracles.OptTool;
import dev.irreduce.oracles.TestCommand;
import dev.irreduce.parser.ParseException;
import dev.irreduce.reducer.internal.evidence.Json;
import dev.irreduce.reducer.internal.evidence.Run;
import dev.irreduce.reducer.internal.pipeline.OptCommand;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** What the end of a run says about the compiler's passes. */
record Blame(Session session, Run run, Path output) {
  /** The passes that are left and the exact command; or else a pointer, if that might help. */
  String lines() {
    if (left().isPresent()) {
      List<String> passes = left().orElseThrow();
      return "Passes:   "
          + (passes.isEmpty() ? "none is needed" : String.join(", ", passes))
          + "\nCommand:  "
          + command()
          + "\n";
    }
    int count = passesOfAPlainRun();
    return count < 2
        ? ""
        : "The command runs "
            + count
            + " passes; put 'pipeline' after 'reduce' to find the one to blame.\n";
  }

  ObjectNode addTo(ObjectNode done) {
    left().ifPresent(passes -> done.put("command", command()).set("passes", Json.array(passes)));
    return done;
  }

  private Optional<List<String>> left() {
    return session
        .options
        .pipeline()
        .map(
            tool ->
                tool.read(run.test().words()).pipeline().entries().stream()
                    .map(Object::toString)
                    .toList());
  }

  private String command() {
    String path = (output.toString().startsWith("-") ? "./" : "") + output;
    return TestCommand.fill(run.test().words(), path, TestCommand.quote(path)).stream()
        .map(TestCommand::quote)
        .collect(joining(" "));
  }

  private int passesOfAPlainRun() {
    try {
      return OptTool.of(session.setup.test, session.bench).isEmpty()
          ? 0
          : OptCommand.parse(run.test().words(), "").pipeline().size();
    } catch (ParseException toolSpecific) {
      return 0;
    }
  }
}
