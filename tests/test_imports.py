"""Imports point one way: from jobs to methods."""

import ast
import graphlib
import importlib.util

from conftest import ROOT

PACKAGE = ROOT / "python" / "affectcore"
METHODS = {"c3d", "cfr", "curl", "dekf", "elm", "metrics", "network"}
PARTS = {path.stem for path in PACKAGE.iterdir()} - {"__init__"}


def imported_by(part):
    """The package's other top-level modules and folders that this one imports, at any depth."""
    found = set()
    for path in [*PACKAGE.glob(f"{part}.py"), *PACKAGE.glob(f"{part}/*.py")]:
        home = ".".join(path.relative_to(PACKAGE.parent).parent.parts)
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level:
                module = importlib.util.resolve_name("." * node.level + (node.module or ""), home)
                found |= {f"{module}.{name.name}".split(".")[1] for name in node.names}
    return found & PARTS - {part}


def test_there_is_no_cycle():
    graph = {part: imported_by(part) for part in PARTS}
    assert "model" in graph["analysis"]
    assert set(graphlib.TopologicalSorter(graph).static_order()) == PARTS


def test_methods_import_no_job():
    needed = set().union(*map(imported_by, METHODS))
    assert {part for part in needed if not part.startswith("_")} <= METHODS
