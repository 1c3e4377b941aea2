"""Compiles an IR file through Triton's own stages, with no GPU and no cache."""

import ast
import os
import shutil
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


def main(path, stage, target, *settings):
    try:
        from triton._C.libtriton import ir
        from triton.backends.compiler import GPUTarget, Language
        from triton.compiler import make_backend
    except ImportError as problem:
        return cannot_run(f"this Triton has another compiler interface than 3.6: {problem}")

    if shutil.which("ptxas"):
        os.environ.setdefault("TRITON_PTXAS_BLACKWELL_PATH", shutil.which("ptxas"))
    gpu = GPUTarget("cuda", int(target[2:]), 32) if target.startswith("sm") else GPUTarget("hip", target, 64)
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

    stages, metadata = {}, {"target": gpu, **options.__dict__}
    backend.add_stages(stages, options, Language.TRITON)
    names = list(stages)
    try:
        show(stage, module)
        for name in names[names.index(stage) + 1:]:
            module = stages[name](module, metadata)
            show(name, module)
    except RuntimeError as problem:
        if str(problem).startswith("Cannot find"):
            return cannot_run(problem)
        raise
    return 0
