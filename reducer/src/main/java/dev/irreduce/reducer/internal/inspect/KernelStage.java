package dev.irreduce.reducer.internal.inspect;

import dev.irreduce.oracles.internal.triton.Triton;
import dev.irreduce.parser.internal.syntax.Source;
import java.util.Locale;
import java.util.regex.Pattern;

/** The forms that a kernel takes on its way down, in order. */
public enum KernelStage {
  MLIR,
  TTIR,
  TTGIR,
  LLIR,
  PTX;

  private static final Pattern PTX_START = Pattern.compile("(?m)^\\s*\\.version\\s+\\d");
  private static final Pattern LLVM_START =
      Pattern.compile(
          "(?m)^(; ModuleID|source_filename =|target (triple|datalayout) =|define .*\\{$)");

  /** Goes by the text, as files get renamed. */
  public static KernelStage of(Source source) {
    String start = source.raw().substring(0, Math.min(source.raw().length(), 1 << 16));
    if (PTX_START.matcher(start).find() || LLVM_START.matcher(start).find()) {
      return PTX_START.matcher(start).find() ? PTX : LLIR;
    }
    return !Triton.isTritonIr(source.raw())
        ? MLIR
        : Triton.isGpuIr(source.name(), source.raw()) ? TTGIR : TTIR;
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  public boolean isMlir() {
    return compareTo(TTGIR) <= 0;
  }
}
