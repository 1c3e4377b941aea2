"""Runs a user's harness with one kernel's IR replaced by the candidate.

Triton silently runs its own kernel when an override is set up slightly wrong. So every call has a
new process and a new path, compiles afresh into a private cache, gives the file its stage's
extension, puts nothing else in the override folder, and switches the other mechanism off.
"""

import builtins
import glob
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys

CACHE = os.path.join(os.path.dirname(os.path.abspath(__file__)), "cache")
MARK = "reduce_canary"


def force(knob, value):
    """Sets a knob so that it holds even if the harness clears the variable."""
    if "triton" in sys.modules:
        setattr(sys.modules["triton"].knobs.compilation, knob, value)


def restart_if_variables_change(command):
    """Triton and PyTorch read some variables only while they are imported, which the server has done.

    So a harness that sets a variable before it imports one of them is started again, in a new Python.
    """
    variables, folder, plain_import = dict(os.environ), os.getcwd(), builtins.__import__
    awaited = {"triton", "torch"} & sys.modules.keys()

    def watching_import(name, *arguments, **keywords):
        package = name.partition(".")[0]
        if package in awaited:
            awaited.remove(package)
            if os.environ != variables:
                os.chdir(folder)
                os.execve("/bin/sh", ["sh", "-c", "exec " + command], variables)
            # What Triton sets, or imports, from here on is not the harness's doing.
            if package == "triton":
                builtins.__import__ = plain_import
        return plain_import(name, *arguments, **keywords)

    builtins.__import__ = watching_import


def launch(command, override):
    command = command.replace("{}", shlex.quote(override) if override else "")
    os.chdir(os.environ["REDUCE_CALLERS_FOLDER"])
    words = [] if re.search(r"[|&;<>$`*?\n]", command) else shlex.split(command)
    if "triton" not in sys.modules or len(words) < 2 or (words[1].startswith("-") and words[1] != "-m"):
        code = subprocess.call(command, shell=True)
        return 128 - code if code < 0 else code
    restart_if_variables_change(command)
    if words[1] == "-m":
        sys.argv, sys.path[0] = words[2:], os.getcwd()
        runpy.run_module(words[2], run_name="__main__", alter_sys=True)
    else:
        sys.argv, sys.path[0] = words[1:], os.path.dirname(os.path.abspath(words[1]))
        runpy.run_path(words[1], run_name="__main__")
    return 0


def dump_into(folder):
    os.environ.update(TRITON_KERNEL_DUMP="1", TRITON_DUMP_DIR=folder)


def main(candidate, action, way, file, command):
    for name in ("TRITON_KERNEL_OVERRIDE", "TRITON_KERNEL_DUMP", "ABLATION_TTGIR"):
        os.environ.pop(name, None)
    os.environ.update(TRITON_ALWAYS_COMPILE="1", TRITON_CACHE_DIR=CACHE, ABLATION_ORACLE=os.environ["REDUCE_TAG"])
    force("always_compile", True)
    # The launcher stubs stay, as they take a C compiler to build. Kernels would fill the disk.
    for kernel in glob.glob(os.path.join(glob.escape(CACHE), "*", "*.source")):
        shutil.rmtree(os.path.dirname(kernel), ignore_errors=True)
    if action == "dump":
        dump_into(way)
        return launch(command, None)

    folder = os.path.join(os.environ["TMPDIR"], MARK if action == "canary" else "override")
    override = os.path.join(folder, file)
    os.makedirs(os.path.dirname(override))
    with open(candidate, "rb") as source, open(override, "wb") as copy:
        text = source.read()
        copy.write(re.sub(rb'"[^"\n]*"(?=:\d+:\d+)', f'"{MARK}"'.encode(), text) if action == "canary" else text)
    if way == "directory":
        os.environ.update(TRITON_KERNEL_OVERRIDE="1", TRITON_OVERRIDE_DIR=folder)
        force("override", True)
        override = None
    else:
        os.environ["ABLATION_TTGIR"] = override
    if action == "run":
        return launch(command, override)

    # A location's file name survives into the assembly, and so shows what that was made from.
    dump = os.path.join(os.environ["TMPDIR"], "dump")
    dump_into(dump)
    os.environ.pop("TRITON_DISABLE_LINE_INFO", None)
    child = os.fork()
    if child == 0:
        return launch(command, override)
    os.waitpid(child, 0)
    for product in glob.glob(os.path.join(glob.escape(dump), os.path.dirname(file), "*")):
        if product.endswith((".ptx", ".amdgcn")):
            with open(product) as assembly:
                was = "was" if MARK in assembly.read() else "was not"
            print(f"reduce: the binary {was} built from the override", file=sys.stderr)
    return 0
