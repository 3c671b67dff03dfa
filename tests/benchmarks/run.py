"""Runs the benchmarks, one after another. docs/performance.md explains their figures."""

import argparse
import ast
import os
import platform
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
SCRIPTS = {file.stem.removeprefix("bench_"): file for file in sorted(HERE.glob("bench_*.py"))}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(SCRIPTS)}; by default all")
    names = parser.parse_args().names or list(SCRIPTS)
    if unknown := [name for name in names if name not in SCRIPTS]:
        parser.error(f"there is no benchmark {unknown[0]}; choose from {', '.join(SCRIPTS)}")
    if sys.platform != "linux":
        parser.error("the benchmarks read CPU time from /proc, so they need Linux")

    print(f"{os.cpu_count()} cores, {platform.platform()}, Python {platform.python_version()}")
    env, failed = {**os.environ, "PYTHONPATH": str(HERE.parent)}, []
    for name in names:
        about = ast.get_docstring(ast.parse(SCRIPTS[name].read_text())).splitlines()[0]
        print(f"\n{name}: {about}\n(The load average is {os.getloadavg()[0]:.1f}.)", flush=True)
        if subprocess.run([sys.executable, SCRIPTS[name]], env=env).returncode:
            failed.append(name)
    if failed:
        sys.exit(f"\nFailed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
