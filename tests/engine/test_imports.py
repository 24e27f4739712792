import ast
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
    modules = Path(parcellus_engine.__file__).parent.rglob("*.py")
    imports = {(package, path) for path in modules for package in imported_packages(path)}
    allowed = {*sys.stdlib_module_names, "parcellus_engine"}
    assert imports
    assert [(package, path) for package, path in imports if package not in allowed] == []
