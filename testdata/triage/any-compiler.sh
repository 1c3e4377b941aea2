#!/bin/sh
# A user's test for a folder of Flang, XLA and Triton files. It picks the compiler by a file's name.
cases=$(dirname "$0")/../cases
llvm=/usr/lib/llvm-22/bin
case $(basename "$1") in
  xla-*) exec "$JAX_PYTHON" -B "$cases/xla-int2-update-slice/compile.py" "$1" ;;
  *.ttir) exec "$TRITON_PYTHON" -B "$cases/triton-warpspec-assert/compile.py" "$1" ttir ttgir 90 ;;
  *.ttgir) exec "$TRITON_PYTHON" -B "$cases/triton-warpspec-assert/compile.py" "$1" ttgir cubin 90 ;;
  flang-omp-*) exec $llvm/tco "$1" -o /dev/null ;;
  flang-affine-*) passes=--promote-to-affine ;;
  flang-bindc-*) passes=--target-rewrite=target=i386-unknown-linux-gnu ;;
  *) passes='--fir-polymorphic-op --cfg-conversion --cg-rewrite --fir-to-llvm-ir' ;;
esac
# shellcheck disable=SC2086
exec $llvm/fir-opt $passes "$1" -o /dev/null
