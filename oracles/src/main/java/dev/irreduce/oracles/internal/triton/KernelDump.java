package dev.irreduce.oracles.internal.triton;

import static java.util.stream.Collectors.joining;

import dev.irreduce.oracles.OracleException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The kernels that one run of a harness compiled.
 *
 * <p>Triton's dump has a folder for each specialisation. Autotuner configurations that differ only
 * in options, such as {@code num_warps}, write over each other there. The cache tells them apart:
 * it has a folder for each compilation, which gets a JSON file once that has succeeded.
 */
public final class KernelDump {
  private final List<Kernel> kernels = new ArrayList<>();

  /** The source file in the cache of the last compilation, if that failed. */
  private final Optional<Path> unfinished;

  /**
   * One specialisation of a kernel.
   *
   * @param key the name of its folder in Triton's dump
   * @param file its last stage that is MLIR and that all its configurations share
   * @param configurations how many times it was compiled with different options
   * @param failed whether the run ended with a failure to compile it
   */
  public record Kernel(String name, String key, Path file, int configurations, boolean failed) {}

  KernelDump(Path dump, Path cache, boolean runFailed) throws IOException {
    List<Path> sources = filesIn(cache, ".source");
    unfinished =
        sources.stream()
            .max(Comparator.comparingLong(source -> source.toFile().lastModified()))
            .filter(last -> runFailed && !Files.exists(stage(last, "json")));
    for (Path file : filesIn(dump, ".ttir", ".ttgir")) {
      String key = dump.relativize(file).getName(0).toString();
      if (kernels.stream().anyMatch(kernel -> kernel.key.equals(key))) {
        continue;
      }
      // Gluon has no TTIR.
      String first = Files.exists(stage(file, "ttir")) ? "ttir" : "ttgir";
      List<Path> own = new ArrayList<>();
      for (Path source : sources) {
        if (Files.exists(stage(source, first))
            && Files.mismatch(stage(source, first), stage(file, first)) < 0) {
          own.add(source);
        }
      }
      kernels.add(
          new Kernel(
              nameOf(file),
              key,
              own.size() > 1 ? stage(file, first) : file,
              own.size(),
              unfinished.filter(own::contains).isPresent()));
    }
  }

  private static List<Path> filesIn(Path folder, String... endings) throws IOException {
    try (Stream<Path> files = Files.exists(folder) ? Files.walk(folder, 2) : Stream.empty()) {
      return files
          .filter(file -> Stream.of(endings).anyMatch(file.toString()::endsWith))
          .sorted()
          .toList();
    }
  }

  private static String nameOf(Path file) {
    return String.valueOf(file.getFileName()).replaceFirst("\\.\\w+$", "");
  }

  private static Path stage(Path file, String extension) {
    return file.resolveSibling(nameOf(file) + "." + extension);
  }

  /**
   * The kernel to reduce: the one that failed to compile, or else the only one that is wanted.
   *
   * @param wanted a kernel's name, or the start of its key; empty for any
   * @param transcript of the run, for messages
   */
  Kernel choose(String wanted, String transcript) throws OracleException {
    List<Kernel> failed = kernels.stream().filter(Kernel::failed).toList();
    if (unfinished.isPresent() && failed.isEmpty()) {
      throw new OracleException(
          "kernel "
              + nameOf(unfinished.orElseThrow())
              + " fails in Triton's first stage, before it can be overridden. Save the harness's"
              + " output in a file, and run: reduce FILE --triton-compile TARGET\n"
              + transcript);
    }
    if (kernels.isEmpty()) {
      throw new OracleException("the harness compiled no Triton kernel.\n" + transcript);
    }
    List<Kernel> choices = failed.isEmpty() ? kernels : failed;
    List<Kernel> chosen =
        choices.stream()
            .filter(kernel -> kernel.name.equals(wanted) || kernel.key.startsWith(wanted))
            .toList();
    if (chosen.size() == 1) {
      return chosen.get(0);
    }
    String problem =
        failed.isEmpty()
            ? "the harness compiled no kernel '" + wanted + "'"
            : "the kernel that fails to compile is not '" + wanted + "'";
    throw new OracleException(
        (chosen.isEmpty() ? problem : "the harness compiled several kernels or specialisations")
            + "; pick one by name or key with --kernel:"
            + choices.stream()
                .map(kernel -> "\n  %.8s  %s".formatted(kernel.key, kernel.name))
                .collect(joining()));
  }
}
