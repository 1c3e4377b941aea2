"""Stands in for triton-opt, which Triton's packages lack: triton_opt.py [FLAG] FILE."""

import re
import sys
import tempfile

import triton
from triton._C import libtriton
from triton._C.libtriton import ir, passes

VERSION = tuple(int(number) for number in re.findall(r"\d+", triton.__version__)[:2])

PASSES = {
    "--canonicalize": passes.common.add_canonicalizer,
    "--cse": passes.common.add_cse,
    "--inline": passes.common.add_inliner,
    "--symbol-dce": passes.common.add_symbol_dce,
}


def generic_form(module, context):
    # The binding has no switch for it, but prints a module generically when it does not verify,
    # and a module attribute without a dialect prefix does not.
    module.set_attr("generic", ir.builder(context).get_unit_attr())
    body, _, last_line = module.str_nodebug().rstrip().rpartition("\n")
    return body + "\n" + re.sub(r" \{generic\}|generic, |, generic", "", last_line, count=1)


def print_chunks(path, context):
    """As --split-input-file: prints each valid chunk, and goes on after one that is not."""
    with open(path, "rb") as file:
        chunks = file.read().split(b"// -----\n")
    for chunk in chunks:
        with tempfile.NamedTemporaryFile(suffix=".mlir") as part:
            part.write(chunk)
            part.flush()
            try:
                print(ir.parse_mlir_module(part.name, context).str_nodebug(), flush=True)
            except RuntimeError:
                pass  # The parser has printed its error.


def main(*arguments):
    if VERSION < (3, 4):
        sys.exit(f"reduce: cannot run: this is Triton {triton.__version__}, and reduce needs 3.4 or later")
    *flags, path = arguments
    context = ir.context()
    ir.load_dialects(context)
    for backend in ("nvidia", "amd"):
        if hasattr(libtriton, backend):
            getattr(libtriton, backend).load_dialects(context)
    if flags == ["--split-input-file"]:
        print_chunks(path, context)
        return
    module = ir.parse_mlir_module(path, context)
    if flags == ["--mlir-print-op-generic"]:
        print(generic_form(module, context))
        return
    for flag in flags:
        manager = ir.pass_manager(context)
        PASSES[flag](manager)
        # Since 3.6, a pipeline is run with a name.
        manager.run(module, *([flag] if VERSION >= (3, 6) else []))
    print(module.str_nodebug())


if __name__ == "__main__":
    main(*sys.argv[1:])
