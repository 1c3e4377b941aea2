package dev.irreduce.reducer.internal.triton;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import dev.irreduce.oracles.internal.triton.Triton;
import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.Rewriter;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.input.Input;
import dev.irreduce.reducer.internal.io.InputErrors;
import dev.irreduce.reducer.internal.pipeline.DumpLog;
import dev.irreduce.reducer.internal.pipeline.Reproducer;
import dev.irreduce.reducer.internal.spec.ProcessKind;
import dev.irreduce.reducer.internal.spec.TestSpec;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A test that is Triton's compiler, which needs no GPU.
 *
 * @param options such as {@code num_warps=8}; further values of a key are tried on the result
 * @param kernel the one to reduce, or empty if the input has only one
 */
@JsonTypeName("triton-compile")
public record TritonCompileKind(String target, List<String> options, String kernel)
    implements ProcessKind {
  @Override
  public void validate(TestSpec test) {
    for (String option : options) {
      InputErrors.require(
          option.matches("\\w+=.+"), "--triton-option '" + option + "' is not KEY=VALUE");
    }
    for (String each : targets(test)) {
      InputErrors.require(
          each.matches("sm\\d{2,3}|gfx\\w+"),
          "'" + each + "' is not a target such as sm90 or gfx942");
    }
  }

  @Override
  public boolean replaysLogs() {
    return true;
  }

  /** Triton's compiler can start only between stages, and not at the pass that failed. */
  @Override
  public Optional<Source> startIn(DumpLog log, Consumer<String> notes) {
    Optional<Reproducer> stage = log.reproducer();
    if (stage.isPresent()) {
      notes.accept("reducing the input of the stage that failed");
      return stage.map(Reproducer::ir);
    }
    Optional<DumpLog.Section> ttir =
        log.failure().isPresent()
            ? Optional.empty()
            : log.sections().stream()
                .filter(each -> log.showsAModule(each) && isTtir(log.ir(each).raw()))
                .reduce((first, last) -> last);
    ttir.ifPresent(
        section -> {
          notes.accept(
              "no pass failed, so this starts from the TTIR, which records no options; give any"
                  + " that are not Triton's defaults, as in --triton-option num_warps=8");
          notes.accept("reducing section " + section.number() + " (line " + section.line() + ")");
        });
    return ttir.map(log::ir);
  }

  private static boolean isTtir(String text) {
    return Triton.isTritonIr(text) && !Triton.isGpuIr("", text);
  }

  /** For Triton's IR, advice to a user who wants its passes replayed and has named no opt tool. */
  public static Optional<String> insteadOfAnOptTool(Source ir) {
    return Optional.of(ir.raw())
        .filter(Triton::isTritonIr)
        .map(
            text ->
                "replaying Triton's passes needs a triton-opt built from your Triton: --opt"
                    + " PATH/triton-opt. Without one, let Triton's own compiler be the test: reduce"
                    + " FILE --triton-compile "
                    + Triton.targetOf(text).orElse("sm90"));
  }

  @Override
  public Started start(Context context) throws IOException, OracleException, InterruptedException {
    boolean prints = !context.test().conditions().all().isEmpty();
    Input input = withOneKernel(context.input().orElseThrow(), context.facts());
    boolean gpuIr = Triton.isGpuIr(input.fileName(), input.source().raw());
    Triton triton = Triton.start(context.sandbox());
    Map<String, TestCommand> variants = new LinkedHashMap<>();
    for (String each : targets(context.test())) {
      for (List<String> configuration : configurations()) {
        TestCommand compile = triton.compile(gpuIr, each, configuration);
        variants.put(
            (each + " " + String.join(" ", configuration)).strip(),
            prints ? Triton.printing(compile) : compile);
      }
    }
    return new Started(
        input,
        variants.values().iterator().next(),
        prints && variants.size() == 1 ? Map.of() : variants,
        Triton.versions(context.sandbox()),
        triton::close);
  }

  private List<String> targets(TestSpec test) {
    return Stream.concat(Stream.of(target), test.targets().stream())
        .map(each -> each.replaceAll("^sm_?(\\d+)a?$", "sm$1"))
        .distinct()
        .toList();
  }

  /** First, each key at its first value. Then the same with one key at each of its other values. */
  private Set<List<String>> configurations() {
    Map<String, String> first = new LinkedHashMap<>();
    options.forEach(option -> first.putIfAbsent(option.substring(0, option.indexOf('=')), option));
    Set<List<String>> all = new LinkedHashSet<>(List.of(List.copyOf(first.values())));
    for (String option : options) {
      Map<String, String> varied = new LinkedHashMap<>(first);
      varied.put(option.substring(0, option.indexOf('=')), option);
      all.add(List.copyOf(varied.values()));
    }
    return all;
  }

  /** The public functions that nothing calls. */
  static List<Op> kernels(Program program) {
    return program.ops().stream()
        .filter(
            op ->
                op.has(Trait.FUNCTION)
                    && op.referrers().isEmpty()
                    && op.symbol().isPresent()
                    && !FunctionSignature.isPrivate(op))
        .toList();
  }

  /** Triton compiles one kernel for each module, so the others are left out. */
  private Input withOneKernel(Input input, FactTable facts) {
    Program program = Program.read(input.source(), facts);
    List<Op> kernels = kernels(program);
    if (kernel.isEmpty() && kernels.size() <= 1) {
      return input;
    }
    List<Op> others =
        kernels.stream().filter(op -> !op.symbol().orElseThrow().equals(kernel)).toList();
    InputErrors.require(
        others.size() < kernels.size(),
        input.source().name()
            + (kernel.isEmpty() ? ": has several kernels" : ": has no kernel '" + kernel + "'")
            + "; pick one with --kernel: "
            + kernels.stream().map(op -> op.symbol().orElseThrow()).collect(joining(", ")));
    return new Input(
        Rewriter.apply(program, others.stream().map(Change.EraseOp::new).toList())
            .orElse(program)
            .source(),
        input.file());
  }
}
