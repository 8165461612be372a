#!/usr/bin/env python3
"""Installs Pacenote into `.venv` beside this file, and runs it. It needs only Python.

python run.py serve        serve, and open a browser; any other `pacenote` command works too
python run.py test         the everyday tests; further arguments go to pytest
python run.py test --all   the slow tier as well, which needs PostgreSQL and three browsers
python run.py bench        the benchmarks
"""

from __future__ import annotations  # An old Python must get as far as being told so.

import ast
import hashlib
import os
import platform
import shutil
import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PINNED_WHEELS = "-c", "constraints.txt", "--only-binary", ":all:"

OLDEST, NEWEST = (3, 11), (3, 15)
"""The Pythons for which every pinned package has a wheel."""
NEWEST_WITH_EXTRAS = (3, 14)
"""The tests and the benchmarks need OpenSpiel, which has no wheel for a later one."""

UV_FOR_PIP = {
    "index-url": "UV_DEFAULT_INDEX",
    "extra-index-url": "UV_INDEX",
    "find-links": "UV_FIND_LINKS",
    "trusted-host": "UV_INSECURE_HOST",
    "cert": "SSL_CERT_FILE",
    "client-cert": "SSL_CLIENT_CERT",
    "proxy": "ALL_PROXY",
    "timeout": "UV_HTTP_TIMEOUT",
    "default-timeout": "UV_HTTP_TIMEOUT",
}
"""uv reads none of pip's settings, so each is passed on in its environment."""

JOURNEYS = "tests/browser/test_other_browsers.py"
OTHER_BROWSERS = {
    "firefox-esr": ["firefox-esr", "firefox"],
    "webkit2gtk-driver": ["WebKitWebDriver"],
    "xvfb": ["xvfb-run"],
    "xauth": ["xauth"],
}
"""The Debian packages for those tests, and the programs by which each is known to be here."""


def call(*command: object, env: dict[str, str] | None = None) -> int:
    return subprocess.call([str(part) for part in command], cwd=ROOT, env=env)


def must(what: str, *command: object, env: dict[str, str] | None = None) -> None:
    if call(*command, env=env):
        sys.exit(f"Could not {what}. The lines above say why.")


def say(words: str) -> None:
    print(words, file=sys.stderr, flush=True)


def unsupported(version: tuple[int, int], system: str, machine: str, extra: str = "") -> str:
    """Return why Pacenote cannot be installed without a compiler, or nothing if it can."""
    newest = NEWEST_WITH_EXTRAS if extra else NEWEST
    if not OLDEST <= version <= newest:
        who = "Pacenote's tests and benchmarks need" if extra else "Pacenote needs"
        return "{} Python {}.{} to {}.{}, and this is {}.{}.".format(
            who, *OLDEST, *newest, *version
        )
    if (system, machine) == ("Darwin", "x86_64"):
        return (
            "Pacenote does not run on an Intel Mac, since Numba is no longer built for one.\n"
            "If this Mac has Apple silicon, use a Python that is built for it."
        )
    return ""


def pip_settings(listing: str) -> dict[str, str]:
    """Return those that `pip install` would go by, from what `pip config list` printed."""
    given = dict(line.split("=", 1) for line in listing.splitlines() if "=" in line)
    return {
        key.partition(".")[2]: ast.literal_eval(value)
        for section in ("global.", "install.", ":env:.")
        for key, value in given.items()
        if key.startswith(section)
    }


def uv_environment(settings: dict[str, str]) -> dict[str, str]:
    """Return the variables that make uv look for packages as pip does, with these settings."""
    found = {}
    for name in settings.keys() & UV_FOR_PIP:
        between = "," if name == "find-links" else " "
        found[UV_FOR_PIP[name]] = between.join(settings[name].split())
    if "UV_INDEX" in found:  # pip takes a pinned version from whichever index has it.
        found["UV_INDEX_STRATEGY"] = "unsafe-best-match"
    if "cert" not in settings:  # pip trusts the system's certificates.
        found["UV_SYSTEM_CERTS"] = "true"
    if timeout := found.get("UV_HTTP_TIMEOUT"):
        found["UV_HTTP_TIMEOUT"] = str(round(float(timeout)))
    return found


def fetch_uv() -> tuple[object, dict[str, str]]:
    """Have pip put uv into `.venv`. Return its path, and pip's settings."""
    say("Fetching uv, the installer ...")
    if not (has_pip := find_spec("pip")):
        must("find pip (Debian needs python3-pip)", PYTHON, "-m", "ensurepip")
    pip = [sys.executable if has_pip else str(PYTHON), "-m", "pip"]
    with subprocess.Popen([*pip, "config", "list"], stdout=subprocess.PIPE, text=True) as listing:
        flags = "-q", "--disable-pip-version-check", "--no-compile", *PINNED_WHEELS
        must("fetch uv", *pip, "--python", PYTHON, "install", *flags, "uv")
        return shutil.which("uv", path=PYTHON.parent), pip_settings(listing.communicate()[0])


def install_wheels(*packages: str) -> None:
    uv, settings = (found, {}) if (found := shutil.which("uv")) else fetch_uv()
    command = [uv, "pip", "install", "--python", PYTHON, *PINNED_WHEELS, *packages]
    if settings.get("no-index", "").lower() in ("1", "true", "yes", "on"):
        command.append("--no-index")
    must("install", *command, env=uv_environment(settings) | dict(os.environ))


def install(extra: str = "") -> None:
    """Do nothing if this extra was installed from these very requirements."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    digest = hashlib.sha256(wanted + bytes(ROOT)).hexdigest()
    stamp = VENV / f"installed-{extra or 'base'}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == digest:
        return
    if why := unsupported(sys.version_info[:2], platform.system(), platform.machine(), extra):
        sys.exit(why)
    say(f"Installing Pacenote into {VENV} ...")
    if not PYTHON.exists():
        venv.create(VENV, symlinks=os.name != "nt")
    # Our own code is compiled meanwhile, or the first page would wait for that.
    with subprocess.Popen([PYTHON, "-m", "compileall", "-qq", ROOT / "src"]):
        install_wheels("pip", "-e", f".[{extra}]" if extra else ".")
    stamp.write_text(digest)


def system_chromium() -> str | None:
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    return os.environ.get("PACENOTE_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def install_debian_packages(*names: str) -> None:
    """Where there is apt, and we may use it."""
    if shutil.which("apt-get") and os.geteuid() == 0:
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        call("apt-get", "update", "-qq")
        call("apt-get", "install", "-y", "-qq", "--no-install-recommends", *names)


def find_or_install_chromium() -> None:
    """The system's, or Debian's package where we may install it, or else Playwright's own."""
    if not system_chromium():
        install_debian_packages("chromium")
    if found := system_chromium():
        os.environ["PACENOTE_CHROMIUM"] = found
    else:
        what = "install Chromium: install it yourself, or set PACENOTE_CHROMIUM to its path"
        must(what, PYTHON, "-m", "playwright", "install", "chromium")


def missing_browsers() -> list[str]:
    """Return the Debian packages that the tests in Firefox and WebKit still need."""
    return [
        name for name, programs in OTHER_BROWSERS.items() if not any(map(shutil.which, programs))
    ]


def find_or_install_other_browsers() -> None:
    if missing := missing_browsers():
        install_debian_packages(*missing)
    if missing := missing_browsers():
        sys.exit(
            f"The tests in Firefox and WebKit need these Debian packages: {' '.join(missing)}.\n"
            f"Install them, or leave those tests out with --ignore={JOURNEYS}."
        )


def postgres_programs() -> Path | None:
    """The folder that has `initdb`, which Debian keeps off the path."""
    debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    folders = [os.environ.get("PACENOTE_POSTGRES", ""), *os.get_exec_path(), *debian]
    found = shutil.which("initdb", path=os.pathsep.join(filter(None, folders)))
    return Path(found).resolve().parent if found else None


def find_or_install_postgres() -> None:
    """The slow tests start a cluster of their own with it."""
    if not postgres_programs():
        install_debian_packages("postgresql")
    if not postgres_programs():
        sys.exit("Install PostgreSQL's server, or set PACENOTE_POSTGRES to the folder of initdb.")


def test(arguments: list[str]) -> int:
    install("dev")
    if "--all" in arguments:
        find_or_install_chromium()
        find_or_install_postgres()
        if f"--ignore={JOURNEYS}" not in arguments:
            find_or_install_other_browsers()
    tier = [] if "--all" in arguments else ["-m", "not slow"]
    rest = [argument for argument in arguments if argument != "--all"]
    # Without stealing, one worker is dealt every browser test and the others finish long before it.
    workers = "-n", "auto", "--maxprocesses", 4, "--dist", "worksteal"
    # uv installs no bytecode, so with this set every process would compile every library again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    return call(PYTHON, "-m", "pytest", *workers, *tier, *rest)


def bench() -> int:
    install("bench")
    find_or_install_chromium()
    return max(call(PYTHON, script) for script in sorted(ROOT.glob("benchmarks/[!_]*.py")))


def main(arguments: list[str]) -> int:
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
