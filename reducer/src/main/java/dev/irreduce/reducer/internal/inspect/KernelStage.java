package dev.irreduce.reducer.internal.inspect;

import dev.irreduce.parser.internal.syntax.Source;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** A kernel at one point of its compilation: as MLIR, LLVM IR or PTX. */
public sealed interface KernelStage permits IrView, Ptx {
  String MLIR = "mlir";
  String LLIR = "llir";
  String PTX = "ptx";

  Pattern PTX_START = Pattern.compile("(?m)^\\s*\\.version\\s+\\d");
  Pattern LLVM_START =
      Pattern.compile(
          "(?m)^(; ModuleID|source_filename =|target (triple|datalayout) =|define .*\\{$)");

  /** Returns {@link #MLIR}, {@link #LLIR} or {@link #PTX}, by the text, as files get renamed. */
  static String languageOf(Source source) {
    String start = source.raw().substring(0, Math.min(source.raw().length(), 1 << 16));
    return PTX_START.matcher(start).find() ? PTX : LLVM_START.matcher(start).find() ? LLIR : MLIR;
  }

  Source source();

  /** The facts that this stage can tell, by name. */
  Map<String, Long> facts();

  /** Each {@code file:line} of the kernel's own code that this stage names, without folders. */
  Set<String> sourceLines();
}
