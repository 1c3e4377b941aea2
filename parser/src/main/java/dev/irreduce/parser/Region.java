package dev.irreduce.parser;

import java.util.List;

/** The blocks between a pair of braces. */
public interface Region {
  /** The blocks, the entry first. There is always one, which is empty for empty braces. */
  List<Block> blocks();
}
