package dev.irreduce.reducer.internal.cli;

import dev.irreduce.reducer.Reducer;
import picocli.CommandLine.IVersionProvider;

final class Version implements IVersionProvider {

  @Override
  public String[] getVersion() {
    return new String[] {"reduce " + Reducer.version()};
  }
}
