package dev.irreduce.reducer.internal.input;

import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.io.InputErrors;
import java.util.List;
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
          "BZh91AY", "is compressed with bzip2; unpack it first",
          "%PDF-", "is a PDF file; give the text itself",
          "PK\3\4", "is a zip archive; unpack it first",
          "BC\u00c0\u00de", "is LLVM bitcode, not MLIR",
          "\u007fELF", "is an executable or object file, not MLIR",
          "{\\rtf", "is rich text; save it as plain text");

  private static final int BYTES_SEARCHED = 1 << 16;
  private static final Pattern PTX = Pattern.compile("(?m)^\\.version \\d.*\\R\\.target sm_");
  private static final Pattern LLVM =
      Pattern.compile("(?m)^(; ModuleID = |target (triple|datalayout) = \"|define .*@.*\\{$)");
  private static final Pattern PATCH = Pattern.compile("(?m)^@@ -[1-9][\\d,]* \\+\\d.*@@");

  /**
   * A language that people compile to MLIR.
   *
   * @param extensions those of its files, as a pattern
   * @param line a pattern for the start of a line that gives it away, whatever the file is called
   */
  private record Language(String name, String extensions, String line) {}

  private static final List<Language> LANGUAGES =
      List.of(
          new Language(
              "Python",
              "py|pyi|ipynb",
              "(import [\\w.]+( as \\w+)?$|from [\\w.]+ import |def \\w+\\()"),
          new Language(
              "Fortran",
              "f|for|f77|f9[05]|f0[38]|cuf",
              "(?i) *(implicit none|end (program|subroutine|module|function))\\b"),
          new Language("CUDA", "cu|cuh|hip", "__global__ "),
          new Language("C or C++", "c|h|cc|cpp|cxx|hpp|cl", "(#include *[<\"]|int main\\()"),
          new Language("Verilog", "v|sv|svh", "endmodule\\b"),
          new Language("FIRRTL", "firrtl", "(FIRRTL version |circuit \\w+ *:)"),
          new Language("Rust", "rs", "(pub )?fn \\w+[(<].*\\{$"),
          new Language("TableGen", "td", "include \".*\\.td\""),
          new Language("a shell script", "sh|bash", "#!/.*sh\\b"));

  private OtherFormats() {}

  static void requireText(Source file) {
    NOT_TEXT.forEach((magic, what) -> refuseIf(file.raw().startsWith(magic), file, what));
  }

  /** Refuses the languages whose lines can pass for ops. */
  static void requireNoOtherIr(Source file) {
    refuseIf(
        PTX.matcher(start(file)).find(),
        file,
        "holds PTX, not MLIR. For a Triton kernel, give its .ttgir or .ttir, or no file and"
            + " --triton-harness 'python SCRIPT'");
    refuseIf(
        LLVM.matcher(start(file)).find(), file, "holds LLVM IR, not MLIR; llvm-reduce reads that");
    refuseIf(file.raw().startsWith("HloModule "), file, "is XLA's HLO, not MLIR");
    refuseIf(
        PATCH.matcher(start(file)).find(), file, "holds a patch; give the file before or after it");
  }

  /** Refuses source code by its file's name, or by its lines if there is no IR beside them. */
  static void requireNoSourceCode(Source file, boolean holdsIr) {
    for (Language language : LANGUAGES) {
      refuseSourceIf(
          file.name().matches("(?is).*\\.(" + language.extensions() + ")"), file, language);
    }
    for (Language language : holdsIr ? List.<Language>of() : LANGUAGES) {
      refuseSourceIf(
          Pattern.compile("(?m)^" + language.line()).matcher(start(file)).find(), file, language);
    }
  }

  private static void refuseSourceIf(boolean found, Source file, Language language) {
    String advice =
        language.name().equals("Python")
            ? "To reduce the Triton kernel that it compiles, leave the file out and give"
                + " --triton-harness 'python %s'".formatted(file.name())
            : "Give the MLIR that its compiler prints, or add --as-is to reduce it as plain text";
    refuseIf(found, file, "is " + language.name() + ", not MLIR. " + advice);
  }

  private static String start(Source file) {
    return file.raw().substring(0, Math.min(file.raw().length(), BYTES_SEARCHED));
  }

  private static void refuseIf(boolean found, Source file, String what) {
    InputErrors.require(!found, file.name() + ": " + what);
  }
}
