package dev.irreduce.reducer;

import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;

/** One candidate, and what the oracle said of it. Only this library implements the interface. */
public interface Attempt {
  /** Its number in the run, counted from 1. */
  int call();

  /** The name of what proposed it. */
  String pass();

  /** What is true if the failure survives it. */
  String hypothesis();

  /** The weakest tag of its edits. */
  Tag tag();

  /** How many ops it has. */
  int ops();

  /** How many bytes it has. */
  int bytes();

  /** The oracle's answer. */
  Outcome outcome();

  /** Whether it became the best result. */
  boolean kept();
}
