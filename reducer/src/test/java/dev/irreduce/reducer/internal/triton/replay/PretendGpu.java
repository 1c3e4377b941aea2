package dev.irreduce.reducer.internal.triton.replay;

import com.fasterxml.jackson.databind.JsonNode;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.triton.eval.KernelLaunch;
import dev.irreduce.reducer.internal.triton.eval.KernelRun;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/** A launcher that interprets the kernel, after a pretend compiler has changed its text. */
final class PretendGpu implements Launcher {
  final List<String> launched = new ArrayList<>();
  private final BiFunction<String, JsonNode, String> compiler;

  /** The compiler is given the text and the options. A kernel with undefined behaviour faults. */
  PretendGpu(BiFunction<String, JsonNode, String> compiler) {
    this.compiler = compiler;
  }

  @Override
  public Launched launch(Program kernel, KernelLaunch launch, Duration patience)
      throws InterruptedException {
    launched.add(launch.options().toString());
    String compiled = compiler.apply(kernel.source().raw(), launch.options());
    KernelRun run = KernelRun.of(Program.parse("compiled", compiled), launch);
    if (!run.judges()) {
      return new Launched(End.FAULT, "illegal access", Map.of());
    }
    Map<String, byte[]> left = new HashMap<>();
    launch.storages().forEach((name, bytes) -> left.put(name, bytes.clone()));
    for (String name : run.writtenStorages()) {
      ByteBuffer bytes = ByteBuffer.wrap(left.get(name)).order(ByteOrder.LITTLE_ENDIAN);
      run.written(name).forEach(it -> bytes.putInt(it.byteOffset(), (int) it.value().integer(0)));
    }
    return new Launched(End.RAN, "", left);
  }

  @Override
  public List<String> passes(Program kernel, JsonNode options) {
    return List.of("enabler", "culprit", "idle");
  }

  @Override
  public Optional<String> lower(Program kernel, JsonNode options, int passes) {
    String text = kernel.source().raw();
    return Optional.of(passes < 2 ? text : compiler.apply(text, options));
  }
}
