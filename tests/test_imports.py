"""import-linter holds the layers. It looks for cycles only between packages, not modules."""

from graphlib import CycleError, TopologicalSorter

import grimp
import pytest


def check_for_cycles(package):
    """Imports inside functions and under `TYPE_CHECKING` count too."""
    graph = grimp.build_graph(package, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    TopologicalSorter(imports).prepare()


def test_no_module_is_in_an_import_cycle():
    check_for_cycles("pacenote")


@pytest.mark.parametrize("guard", ["def later():", "if TYPE_CHECKING:"])
def test_a_cycle_is_found_however_late_its_import(guard, tmp_path, monkeypatch):
    (package := tmp_path / "looped").mkdir()
    (package / "__init__.py").write_text("import looped.part\n")
    (package / "part.py").write_text(f"{guard}\n    import looped\n")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(CycleError, match=r"looped\.part"):
        check_for_cycles("looped")
