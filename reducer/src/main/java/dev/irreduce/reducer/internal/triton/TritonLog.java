package dev.irreduce.reducer.internal.triton;

import dev.irreduce.oracles.internal.failure.FailureSignature;
import dev.irreduce.oracles.internal.failure.SignatureReader;
import dev.irreduce.oracles.internal.process.Execution;
import dev.irreduce.oracles.internal.triton.Triton;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.pipeline.DumpLog;
import dev.irreduce.reducer.internal.pipeline.Pipeline;
import dev.irreduce.reducer.internal.pipeline.Reproducer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * What Triton's output records about the compilation that failed. Triton's compiler can start only
 * at a stage, and not at the pass that failed.
 *
 * @param origin where in the log the IR is, in words
 * @param options such as {@code num_warps=8}, and the stage to start at if it is not the usual one
 * @param failure the message of the failure's signature, or empty if the log shows none
 */
record TritonLog(
    Source ir, String origin, Optional<String> target, List<String> options, String failure) {
  /** Triton's options, and how a pipeline or a module's attributes spell each. */
  private static final Map<String, String> SPELLINGS =
      new TreeMap<>(
          Map.of(
              "num_warps", "num-warps",
              "num_ctas", "num-ctas",
              "num_stages", "num[-_]stages",
              "kpack", "kPack",
              "matrix_instr_nonkdim", "matrix-instruction-size"));

  private static final String FAILED_PASS = "Pipeline failed while executing";

  /** Reads a reproducer, or else the dumps of {@code MLIR_ENABLE_DUMP}. */
  static Optional<TritonLog> in(DumpLog log) {
    return log.reproducer().map(found -> ofReproducer(found, log)).or(() -> ofDumps(log));
  }

  private static TritonLog ofReproducer(Reproducer reproducer, DumpLog log) {
    List<String> passes =
        reproducer.pipeline().entries().stream().map(Pipeline.Entry::name).toList();
    boolean gpuIr = Triton.isGpuIr("", reproducer.ir().raw());
    // Both languages' first stage starts by inlining.
    String stage =
        passes.stream().limit(1).anyMatch(pass -> pass.contains("inline"))
            ? gpuIr ? "gluon" : "ttir"
            : gpuIr && !passes.contains("tritongpu-coalesce") ? "llir" : "ttgir";
    return of(
        reproducer.ir(),
        "the input of the stage that failed",
        stage,
        reproducer.pipeline().toString(),
        log);
  }

  /** Starts from the last kernel's finished TTIR, or from its first stage if it has none. */
  private static Optional<TritonLog> ofDumps(DumpLog log) {
    List<DumpLog.Section> sections = log.sections();
    String lowered = "";
    for (int i = sections.size() - 1; i >= 0; i--) {
      DumpLog.Section section = sections.get(i);
      Source ir = log.ir(section);
      if (section.failed() || !log.showsAModule(section) || !Triton.isTritonIr(ir.raw())) {
        continue;
      }
      boolean gpuIr = Triton.isGpuIr("", ir.raw());
      if (!gpuIr || section.flag().equals("gluon-resolve-auto-encodings")) {
        boolean finished = !lowered.isEmpty() || section.flag().endsWith("to-tritongpu");
        return Optional.of(
            of(
                ir,
                "section " + section.number() + " (line " + section.line() + ")",
                gpuIr ? "gluon" : finished ? "ttgir" : "ttir",
                lowered,
                log));
      }
      lowered = ir.raw();
    }
    return Optional.empty();
  }

  /** Takes the target and the options from {@code settings}, which is a pipeline or a TTGIR. */
  private static TritonLog of(
      Source ir, String origin, String stage, String settings, DumpLog log) {
    List<String> options = new ArrayList<>();
    if (!stage.equals(TritonCompileKind.usualStage("", ir.raw()))) {
      options.add("stage=" + stage);
    }
    SPELLINGS.forEach(
        (option, spelling) ->
            Pattern.compile("(?:[{ ]" + spelling + "=|\"ttg\\." + spelling + "\" = )(\\d+)")
                .matcher(settings)
                .results()
                .findFirst()
                .ifPresent(match -> options.add(option + "=" + match.group(1))));
    // An earlier reproducer in the log is of another failure.
    String text = log.lastMessages();
    int earlier = text.lastIndexOf(FAILED_PASS, text.lastIndexOf("mlir_reproducer"));
    String last = earlier < 0 ? text : text.substring(earlier + FAILED_PASS.length());
    return new TritonLog(
        ir,
        origin,
        Triton.targetOf(settings).or(() -> Triton.targetOf(ir.raw())),
        options,
        SignatureReader.of(last, 1).map(found -> found.messages().get(0)).orElse(""));
  }

  /** Whether a run shows a log's failure. A log may name only the pass, and lack its message. */
  static boolean shows(Execution run, String failure) {
    return SignatureReader.of(run)
            .map(FailureSignature::messages)
            .orElse(List.of())
            .contains(failure)
        || (failure.startsWith("pass ")
            && run.output().contains("`" + failure.substring("pass ".length()) + "`"));
  }
}
