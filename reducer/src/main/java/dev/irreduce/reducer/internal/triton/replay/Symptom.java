package dev.irreduce.reducer.internal.triton.replay;

/**
 * The ways in which a compiled kernel can contradict the interpreter. A reduction keeps the
 * input's.
 */
enum Symptom {
  WRONG_RESULT("the GPU computes other values than the interpreter"),
  FAULT("the GPU faults, although the interpreter finds no undefined behaviour"),
  HANG("the GPU hangs, although the interpreter finishes"),
  WRONG_TTGIR("its TTGIR computes other values than its TTIR"),
  UNDEFINED_TTGIR("its TTGIR has undefined behaviour, although its TTIR has none");

  final String words;

  Symptom(String words) {
    this.words = words;
  }

  /** Whether to see it more than once. A hang is too slow, and the interpreter is never flaky. */
  boolean isRepeated() {
    return this == WRONG_RESULT || this == FAULT;
  }
}
