#!/usr/bin/env python3
"""Installs Pacenote into `.venv` beside this file, and runs it. It needs only Python 3.11.

python run.py serve        serve, and open a browser; any other `pacenote` command works too
python run.py test         the everyday tests; further arguments go to pytest
python run.py test --all   the slow tier as well, which needs PostgreSQL installed
python run.py bench        the benchmarks
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def call(*command: object) -> int:
    return subprocess.call([str(part) for part in command], cwd=ROOT)


def must(what: str, *command: object) -> None:
    if call(*command):
        sys.exit(f"Could not {what}. The lines above say why.")


def install(extra: str = "") -> None:
    """Does nothing if this extra was installed from these very requirements."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    digest = hashlib.sha256(wanted + bytes(ROOT)).hexdigest()
    stamp = VENV / f"installed-{extra or 'base'}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == digest:
        return
    print(f"Installing Pacenote into {VENV} ...", file=sys.stderr, flush=True)
    packages = ("-q", "-c", "constraints.txt", "-e", f".[{extra}]" if extra else ".")
    if uv := shutil.which("uv"):
        if not PYTHON.exists():
            must("make .venv", uv, "venv", "-q", "--seed", "--python", sys.executable, VENV)
        must("install", uv, "pip", "install", "--python", PYTHON, *packages)
    else:
        if not PYTHON.with_name("pip.exe" if os.name == "nt" else "pip").exists():
            must("make .venv (Debian needs python3-venv)", sys.executable, "-m", "venv", VENV)
        must("install", PYTHON, "-m", "pip", "install", "--disable-pip-version-check", *packages)
    stamp.write_text(digest)


def system_chromium() -> str | None:
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    return os.environ.get("PACENOTE_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def install_debian_package(name: str) -> None:
    """Where there is apt, and we may use it."""
    if shutil.which("apt-get") and os.geteuid() == 0:
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        call("apt-get", "update", "-qq")
        call("apt-get", "install", "-y", "-qq", "--no-install-recommends", name)


def find_or_install_chromium() -> None:
    """The system's, or Debian's package where we may install it, or else Playwright's own."""
    if not system_chromium():
        install_debian_package("chromium")
    if found := system_chromium():
        os.environ["PACENOTE_CHROMIUM"] = found
    else:
        what = "install Chromium: install it yourself, or set PACENOTE_CHROMIUM to its path"
        must(what, PYTHON, "-m", "playwright", "install", "chromium")


def postgres_programs() -> Path | None:
    """The folder that has `initdb`, which Debian keeps off the path."""
    debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    folders = [os.environ.get("PACENOTE_POSTGRES", ""), *os.get_exec_path(), *debian]
    found = shutil.which("initdb", path=os.pathsep.join(filter(None, folders)))
    return Path(found).resolve().parent if found else None


def find_or_install_postgres() -> None:
    """The slow tests start a cluster of their own with it."""
    if not postgres_programs():
        install_debian_package("postgresql")
    if not postgres_programs():
        sys.exit("Install PostgreSQL's server, or set PACENOTE_POSTGRES to the folder of initdb.")


def test(arguments: list[str]) -> int:
    install("dev")
    if "--all" in arguments:
        find_or_install_chromium()
        find_or_install_postgres()
    tier = [] if "--all" in arguments else ["-m", "not slow"]
    rest = [argument for argument in arguments if argument != "--all"]
    # Without stealing, one worker is dealt every browser test and the others finish long before it.
    workers = "-n", "auto", "--maxprocesses", 4, "--dist", "worksteal"
    return call(PYTHON, "-m", "pytest", *workers, *tier, *rest)


def bench() -> int:
    install("bench")
    find_or_install_chromium()
    return max(call(PYTHON, script) for script in sorted(ROOT.glob("benchmarks/[!_]*.py")))


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is run before anything is installed
        sys.exit("Pacenote needs Python 3.11 or later.")
    if not arguments or arguments[0] in ("-h", "--help"):
        print(__doc__)
        return 0
    if arguments[0] == "test":
        return test(arguments[1:])
    if arguments[0] == "bench":
        return bench()
    install()
    if arguments[0] == "serve" and sys.stdout.isatty() and has_a_screen():
        arguments.insert(1, "--open")
    command = [str(PYTHON), "-m", "pacenote", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)  # So that Ctrl-C and `kill` reach Pacenote itself.
    return subprocess.call(command)


def has_a_screen() -> bool:
    """Without one, "opening a browser" would start a text browser in this terminal."""
    return sys.platform != "linux" or bool({"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ))


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
