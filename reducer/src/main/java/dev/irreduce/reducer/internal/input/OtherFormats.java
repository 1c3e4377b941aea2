package dev.irreduce.reducer.internal.input;

import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.io.InputErrors;
import java.util.Map;
import java.util.regex.Pattern;

/** Refuses, by name, the files that would otherwise be reduced as if they were broken MLIR. */
final class OtherFormats {
  /** The first bytes of a file, and what to say about it. */
  private static final Map<String, String> NOT_TEXT =
      Map.of(
          "\u001f\u008b", "is compressed with gzip; unpack it first",
          "(\u00b5/\u00fd", "is compressed with zstd; unpack it first",
          "\u00fd7zXZ", "is compressed with xz; unpack it first",
          "PK\3\4", "is a zip archive; unpack it first",
          "BC\u00c0\u00de", "is LLVM bitcode, not MLIR",
          "\u007fELF", "is an executable or object file, not MLIR",
          "{\\rtf", "is rich text; save it as plain text");

  private static final int BYTES_SEARCHED = 1 << 16;
  private static final Pattern PTX = Pattern.compile("(?m)^\\.version \\d.*\\R\\.target sm_");
  private static final Pattern LLVM =
      Pattern.compile("(?m)^(; ModuleID = |target (triple|datalayout) = \"|define .*@.*\\{$)");

  private OtherFormats() {}

  static void requireText(Source file) {
    NOT_TEXT.forEach((magic, what) -> refuseIf(file.raw().startsWith(magic), file, what));
  }

  static void requireNoOtherLanguage(Source file) {
    String start = file.raw().substring(0, Math.min(file.raw().length(), BYTES_SEARCHED));
    refuseIf(
        file.name().endsWith(".py"),
        file,
        "is Python, not MLIR. To reduce the Triton kernel that it compiles, leave the file out and"
            + " give --triton-harness 'python %s'".formatted(file.name()));
    refuseIf(
        PTX.matcher(start).find(),
        file,
        "holds PTX, not MLIR. For a Triton kernel, give its .ttgir or .ttir, or no file and"
            + " --triton-harness 'python SCRIPT'");
    refuseIf(LLVM.matcher(start).find(), file, "holds LLVM IR, not MLIR; llvm-reduce reads that");
  }

  private static void refuseIf(boolean found, Source file, String what) {
    InputErrors.require(!found, file.name() + ": " + what);
  }
}
