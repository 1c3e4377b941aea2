package dev.irreduce.reducer.internal.evidence;

import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The environment variables that a run records, because they may explain its result. They are
 * listed one by one, as no pattern of names can tell which ones hold a secret.
 */
public final class RecordedVariables {
  private static final Set<String> NAMES =
      Set.of(
          """
          PATH LD_LIBRARY_PATH PYTHONPATH LANG LC_ALL
          CUDA_HOME CUDA_VISIBLE_DEVICES HIP_VISIBLE_DEVICES
          ASAN_OPTIONS LSAN_OPTIONS MSAN_OPTIONS TSAN_OPTIONS UBSAN_OPTIONS
          LLVM_DISABLE_SYMBOLIZATION LLVM_EXTRACT_DI_LOCAL_VARIABLES LLVM_IR_ENABLE_DUMP
          LLVM_PASS_PLUGIN_PATH LLVM_SYMBOLIZER_PATH
          MLIR_DISABLE_MULTITHREADING MLIR_ENABLE_DIAGNOSTICS MLIR_ENABLE_DUMP
          ALLOW_LHS_TMEM_LAYOUT_CONVERSION AMDGCN_USE_BUFFER_ATOMICS AMDGCN_USE_BUFFER_OPS
          DISABLE_LLVM_OPT DISABLE_MMA_V3 DISABLE_MMA_V5 DISABLE_PTXAS_OPT PTXAS_OPTIONS USE_IR_LOC
          TRITON_ALLOW_NON_CONSTEXPR_GLOBALS TRITON_ALWAYS_COMPILE TRITON_DEBUG
          TRITON_DEFAULT_FP_FUSION TRITON_DISABLE_LINE_INFO TRITON_ENABLE_ASAN
          TRITON_ENABLE_EXPERIMENTAL_CONSAN TRITON_ENABLE_LLVM_DEBUG TRITON_F32_DEFAULT
          TRITON_HIP_USE_ASYNC_COPY TRITON_HIP_USE_BLOCK_PINGPONG TRITON_HIP_USE_IN_THREAD_TRANSPOSE
          TRITON_INSTRUMENTATION_MODE TRITON_INTERPRET TRITON_LIBDEVICE_PATH TRITON_MOCK_PTX_VERSION
          TRITON_OVERRIDE_ARCH TRITON_PTXAS_BLACKWELL_PATH TRITON_PTXAS_PATH TRITON_PYTHON
          """
              .split("\\s+"));

  private RecordedVariables() {}

  /** The listed ones among these. */
  public static Map<String, String> of(Map<String, String> environment) {
    Map<String, String> kept = new TreeMap<>(environment);
    kept.keySet().retainAll(NAMES);
    return kept;
  }
}
