import subprocess
import sys

import pytest

import pacenote


@pytest.mark.slow
def test_a_seed_gives_the_same_result_with_any_number_of_workers():
    def simulated(seed, workers):
        bots = ["club", "novice", "random"]
        return pacenote.simulate("first-gear", bots, 12, seed=seed, workers=workers)

    assert simulated(1, 1) == simulated(1, 3) == simulated(1, None)
    assert simulated(1, 1).seats != simulated(2, 1).seats


def test_an_unseeded_result_says_how_to_repeat_it():
    done = []
    result = pacenote.simulate("first-gear", "random", 5, progress=done.append)
    assert result == pacenote.simulate("first-gear", "random", 5, seed=result.seed)
    assert done == sorted(done)
    assert done[-1] == 5


@pytest.mark.slow
def test_a_plain_script_runs_once_however_many_workers_it_starts(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import pacenote\nprint('started')\n"
        "print(pacenote.simulate('first-gear', 'random', 4, workers=2).races)\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("started\n4\n", "")
