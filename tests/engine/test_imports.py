import ast
import subprocess
import sys
from pathlib import Path

import parcellus_engine


def imported_packages(path):
    """Wherever the import stands, so also one in a function that no test calls."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_the_engine_imports_only_the_standard_library():
    root = Path(parcellus_engine.__file__).parent
    modules = [path for path in root.rglob("*.py") if path.parent != root / "pettingzoo"]
    imports = {(package, path) for path in modules for package in imported_packages(path)}
    allowed = {*sys.stdlib_module_names, "parcellus_engine"}
    assert imports
    assert [(package, path) for package, path in imports if package not in allowed] == []


def test_a_simulation_needs_no_extra_and_the_environment_says_how_to_get_its_own():
    program = """
import sys
sys.modules.update(numpy=None, gymnasium=None, pettingzoo=None)
import parcellus_engine
print([name for name in sys.modules if name.startswith("parcellus_engine.")])
print(parcellus_engine.Simulation.new().to_act)
import parcellus_engine.pettingzoo
"""
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ran.stdout == "[]\n[0, 1, 2]\n"
    assert ran.stderr.endswith("needs numpy. In a checkout, run: pip install './engine[pettingzoo]'\n")
