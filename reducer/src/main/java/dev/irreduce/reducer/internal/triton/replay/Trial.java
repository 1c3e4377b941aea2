package dev.irreduce.reducer.internal.triton.replay;

import dev.irreduce.reducer.internal.triton.eval.KernelRun;
import dev.irreduce.reducer.internal.triton.eval.Mismatch;
import java.time.Duration;
import java.util.Optional;

/**
 * One launch of a kernel, held against the interpreter's run of it.
 *
 * @param symptom empty if the GPU agrees with the interpreter, or if the kernel was not launched
 * @param detail such as a wrong element, or why the kernel was not launched
 */
record Trial(
    Launcher.End end, Optional<Symptom> symptom, String detail, Optional<Mismatch> mismatch) {
  /** A kernel that the interpreter can finish takes a GPU a few milliseconds. */
  static final Duration PATIENCE = Duration.ofSeconds(2);

  static Trial of(Launcher.Launched launched, KernelRun expected) {
    Optional<Mismatch> mismatch = expected.compare(launched.storages());
    Optional<Symptom> symptom =
        switch (launched.end()) {
          case RAN -> mismatch.map(wrong -> Symptom.WRONG_RESULT);
          case INTERPRETED -> mismatch.map(wrong -> Symptom.WRONG_TTGIR);
          case UNDEFINED -> Optional.of(Symptom.UNDEFINED_TTGIR);
          case FAULT -> Optional.of(Symptom.FAULT);
          case HANG -> Optional.of(Symptom.HANG);
          case REFUSED, BROKEN -> Optional.empty();
        };
    String detail = mismatch.map(Mismatch::describe).orElse(launched.message());
    return new Trial(launched.end(), symptom, detail, mismatch);
  }

  boolean shows(Symptom wanted) {
    return symptom.equals(Optional.of(wanted));
  }

  boolean agrees() {
    return (end == Launcher.End.RAN || end == Launcher.End.INTERPRETED) && symptom.isEmpty();
  }
}
