package dev.irreduce.reducer.internal.input;

import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.io.InputErrors;
import java.util.regex.Pattern;

/** Refuses text that is in another language, which would otherwise be reduced as broken MLIR. */
final class OtherLanguages {
  private static final int SAMPLE = 1 << 16;
  private static final Pattern PTX = Pattern.compile("(?m)^\\.version \\d.*\\R\\.target sm_");
  private static final Pattern LLVM =
      Pattern.compile("(?m)^(; ModuleID = |target (triple|datalayout) = \"|define .*@.*\\{$)");
  private static final String HARNESS = "--triton-harness 'python ";

  private OtherLanguages() {}

  static void refuse(Source file) {
    String name = file.name();
    String start = file.raw().substring(0, Math.min(file.raw().length(), SAMPLE));
    InputErrors.require(
        !name.endsWith(".py"),
        name
            + ": is Python, not MLIR. To reduce the Triton kernel that it compiles, leave the file"
            + " out and give "
            + HARNESS
            + name
            + "'");
    InputErrors.require(
        !PTX.matcher(start).find(),
        name
            + ": holds PTX, not MLIR. For a Triton kernel, give its .ttgir or .ttir, or no file and"
            + " "
            + HARNESS
            + "SCRIPT'");
    InputErrors.require(
        !LLVM.matcher(start).find(), name + ": holds LLVM IR, not MLIR; llvm-reduce reads that");
  }
}
