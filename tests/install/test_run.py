"""What `run.py` says before it installs, and whether the pins can be had without a compiler."""

import subprocess
import sys

import pytest

import run

PLATFORMS = ["x86_64-manylinux_2_28", "x86_64-pc-windows-msvc", "aarch64-apple-darwin"]


@pytest.mark.parametrize(
    ("machine", "said"),
    [
        (((3, 10), "Linux", "x86_64"), "needs Python 3.11 to 3.15, and this is 3.10"),
        (((3, 16), "Windows", "AMD64"), "this is 3.16"),
        (((3, 15), "Linux", "x86_64", "dev"), "tests and benchmarks need Python 3.11 to 3.14"),
        (((3, 12), "Darwin", "x86_64"), "Intel Mac"),
    ],
)
def test_a_machine_without_wheels_is_told_so(machine, said):
    assert said in run.unsupported(*machine)


def test_apple_silicon_may_have_the_newest_python():
    assert not run.unsupported(run.NEWEST, "Darwin", "arm64")


def test_missing_browsers_are_installed_or_else_named(monkeypatch):
    here, asked = {"firefox", "xauth"}, []
    monkeypatch.setattr(run.shutil, "which", here.__contains__)
    monkeypatch.setattr(run, "install_debian_packages", lambda *names: asked.append(names))
    with pytest.raises(SystemExit, match="packages: webkit2gtk-driver xvfb"):
        run.find_or_install_other_browsers()
    here |= {"WebKitWebDriver", "xvfb-run"}
    run.find_or_install_other_browsers()
    assert asked == [("webkit2gtk-driver", "xvfb")]
    assert (run.ROOT / run.JOURNEYS).is_file()


def test_uv_looks_for_packages_where_pip_would():
    listing = r""":env:.index-url='https://mine.example/simple?a=b'
download.cert='not for installing'
global.extra-index-url='\nhttps://one.example\nhttps://two.example'
global.find-links='/not/this'
global.index-url='https://theirs.example/simple'
global.timeout='7.5'
install.find-links='/a /b'
"""
    assert run.uv_environment(run.pip_settings(listing)) == {
        "UV_DEFAULT_INDEX": "https://mine.example/simple?a=b",
        "UV_INDEX": "https://one.example https://two.example",
        "UV_INDEX_STRATEGY": "unsafe-best-match",
        "UV_FIND_LINKS": "/a,/b",
        "UV_HTTP_TIMEOUT": "8",
        "UV_SYSTEM_CERTS": "true",
    }


@pytest.mark.slow
@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize(
    ("python", "extras"),
    [
        (run.OLDEST, ["--all-extras"]),
        (run.NEWEST_WITH_EXTRAS, ["--all-extras"]),
        (run.NEWEST, ["--extra=postgres", "--extra=cluster"]),
    ],
)
def test_every_package_is_pinned_and_has_a_wheel(platform, python, extras):
    target = "--python-platform", platform, "--python-version", "{}.{}".format(*python)
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", *run.PINNED_WHEELS]
    command += [*target, *extras, "--no-header", "--no-annotate"]
    done = subprocess.run(command, cwd=run.ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    pins = (run.ROOT / "constraints.txt").read_text().splitlines()
    assert set(done.stdout.split()) <= {pin.partition(";")[0] for pin in pins}
