"""Compiles an IR file through Triton's own stages, with no GPU and no cache."""

import ast
import os
import sys

CANNOT_RUN = 75


def cannot_run(reason):
    print(f"reduce: cannot run: {reason}", file=sys.stderr)
    return CANNOT_RUN


def value_of(text):
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError):
        return text


def show(stage, module):
    if "REDUCE_PRINT_STAGES" in os.environ and stage in ("ttgir", "ptx"):
        print("// reduce: next stage", module, sep="\n")


def find_blackwell_assembler(knobs):
    """Some builds come without an assembler for sm100 and later. Those use their usual one."""
    try:
        getattr(knobs.nvidia, "ptxas_blackwell", None)
    except RuntimeError:
        knobs.nvidia.ptxas_blackwell = knobs.nvidia.ptxas.path


def main(path, stage, target, *settings):
    """Runs the stage that is named and those after it. Gluon's own stage is called gluon."""
    try:
        from triton import knobs
        from triton._C.libtriton import ir, passes
        from triton.backends.compiler import GPUTarget, Language
        from triton.compiler import make_backend
    except ImportError as problem:
        return cannot_run(f"this needs the compiler interface of Triton 3.4 or later: {problem}")

    if target.startswith("sm"):
        gpu = GPUTarget("cuda", int(target[2:]), 32)
    else:
        gpu = GPUTarget("hip", target, 64 if len(target) == len("gfx942") else 32)
    try:
        backend = make_backend(gpu)
    except RuntimeError as problem:
        return cannot_run(problem)
    context = ir.context()
    ir.load_dialects(context)
    backend.load_dialects(context)
    module = ir.parse_mlir_module(path, context)
    module.context = context

    chosen = {key: value_of(value) for key, _, value in (setting.partition("=") for setting in settings)}
    for option, attribute in (("num_warps", "ttg.num-warps"), ("num_ctas", "ttg.num-ctas")):
        if module.get_int_attr(attribute):
            chosen[option] = module.get_int_attr(attribute)
    options = backend.parse_options(chosen)
    unknown = sorted(key for key in chosen if not hasattr(options, key))
    if unknown:
        return cannot_run(f"Triton has no option {', '.join(unknown)}")

    if stage == "ttgir" and module.get_int_attr("ttg.num-warps"):
        # AMD's stage converts to TTGIR in a pipeline of its own, so its reproducers start after that.
        passes.ttir.add_convert_to_ttgpuir = lambda *arguments: None
    stages, metadata = {}, {"target": gpu, **options.__dict__}
    backend.add_stages(stages, options, Language.GLUON if stage == "gluon" else Language.TRITON)
    names = list(stages)
    try:
        if gpu.backend == "cuda" and gpu.arch >= 100:
            find_blackwell_assembler(knobs)
        if stage == "llir":
            show("ttgir", module)
        for name in names[0 if stage == "gluon" else names.index(stage):]:
            module = stages[name](module, metadata)
            show(name, module)
    except Exception as problem:
        if str(problem).startswith(("Cannot find", "ROCm linker", "Triton only support CUDA")):
            return cannot_run(problem)
        raise
    if "REDUCE_ZERO_IS_CLEAN" in os.environ:
        print(f"The kernel compiles for {target} with no error. Is that the target that fails? TTIR records no")
        print("options, so give those of the launch, as in --triton-option num_warps=8.")
    return 0
