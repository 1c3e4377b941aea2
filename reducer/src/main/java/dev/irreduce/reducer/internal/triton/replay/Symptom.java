package dev.irreduce.reducer.internal.triton.replay;

/** The ways in which a GPU can contradict the interpreter. A reduction keeps the input's. */
enum Symptom {
  WRONG_RESULT("the GPU computes other values than the interpreter"),
  FAULT("the GPU faults, although the interpreter finds no undefined behaviour"),
  HANG("the GPU hangs, although the interpreter finishes");

  final String words;

  Symptom(String words) {
    this.words = words;
  }
}
