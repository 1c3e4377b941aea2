package dev.irreduce.reducer.internal.triton.replay;

import com.fasterxml.jackson.databind.JsonNode;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.triton.eval.KernelLaunch;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Compiles and launches kernels. Tests put a stand-in for the GPU here. */
interface Launcher {
  /** How a launch ended. */
  enum End {
    RAN,
    FAULT,
    HANG,
    /** The interpreter ran its TTGIR, in place of a GPU. */
    INTERPRETED,
    /** The interpreter found undefined behaviour in its TTGIR. */
    UNDEFINED,
    /** Triton did not compile it, or would not launch it. */
    REFUSED,
    /** The launcher itself is broken, which says nothing about the kernel. */
    BROKEN
  }

  /**
   * What a launch did.
   *
   * @param storages the bytes that it left, if it ran
   */
  record Launched(End end, String message, Map<String, byte[]> storages) {}

  /**
   * Launches TTIR. Besides Triton's own options, the launch may have {@link Cure#WITHOUT_PASS}.
   *
   * @param patience how long the kernel may run before it counts as hanging
   */
  Launched launch(Program kernel, KernelLaunch launch, Duration patience)
      throws InterruptedException;

  /** The passes that make TTGIR with these options, in order. */
  List<String> passes(Program kernel, JsonNode options) throws InterruptedException;

  /** The IR after so many of those passes, unless Triton fails in them. */
  Optional<String> lower(Program kernel, JsonNode options, int passes) throws InterruptedException;
}
