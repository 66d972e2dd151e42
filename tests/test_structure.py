"""The rules of the tree that import-linter cannot state."""

import ast
import inspect
import re
from importlib import import_module
from typing import get_args, get_origin, get_type_hints

import pytest

from tests.support import ROOT
from tests.surface import MODULES, public_names

SOURCE = ROOT / "src" / "fiftytwo"
TREES = {path.relative_to(SOURCE): ast.parse(path.read_text()) for path in SOURCE.rglob("*.py")}
FRONT = {path: tree for path, tree in TREES.items() if path.parts[0] in ("cli", "ui", "web")}
# Wording and plain files are no part of either game.
PLUMBING = ("fiftytwo.cli", "fiftytwo.ui", "fiftytwo.web", "fiftytwo.errors", "fiftytwo.files")
PLUMBING += ("fiftytwo.system",)
HEAVY = (
    *(
        "asyncio",
        "chardet",
        "concurrent",
        "distributed",
        "filelock",
        "importlib.metadata",
        "jinja2",
    ),
    *("lark", "markupsafe", "matplotlib", "numpy", "pyarrow", "readline", "reportlab", "rich"),
    "fiftytwo.ui.screen",  # for Textual
)


def nodes(trees, kind):
    return [(str(p), n) for p, tree in trees.items() for n in ast.walk(tree) if isinstance(n, kind)]


def test_front_ends_import_only_public_names():
    private = [
        (path, f"{node.module}.{alias.name}")
        for path, node in nodes(FRONT, ast.ImportFrom)
        if node.module.startswith("fiftytwo") and not node.module.startswith(PLUMBING)
        for alias in node.names
        if f"{node.module}.{alias.name}" not in MODULES
        and (node.module not in MODULES or alias.name not in import_module(node.module).__all__)
    ]
    assert private == []


def test_front_ends_touch_no_private_member_of_the_library():
    reached = [
        (path, ast.unparse(node))
        for path, node in nodes(FRONT, ast.Attribute)
        if re.match("_[a-z]", node.attr) and ast.unparse(node.value) not in ("self", "Ending")
    ]
    assert [each for each in reached if not each[1].endswith(("._replace", "._asdict"))] == []


def test_a_late_import_is_only_for_a_heavy_library():
    late = [
        (path, getattr(node, "module", None) or node.names[0].name)
        for path, function in nodes(TREES, ast.FunctionDef)
        for node in ast.walk(function)
        if isinstance(node, ast.Import | ast.ImportFrom)
    ]
    assert [each for each in late if not each[1].startswith(HEAVY)] == []


def test_the_library_names_no_flag():
    library = {path: tree for path, tree in TREES.items() if path not in FRONT}
    texts = [(path, str(node.value)) for path, node in nodes(library, ast.Constant)]
    assert [each for each in texts if re.search(r"(?<![\w-])(--[a-z]{2}|-[no]\b)", each[1])] == []


def _ours(kind):
    inner = [each for part in get_args(kind) for each in _ours(part)]
    named = get_origin(kind) or kind
    is_ours = inspect.isclass(named) and named.__module__.startswith("fiftytwo")
    return inner + [named] * is_ours


def _given_out(value):
    """The types that a function returns, or that a class's fields, properties and methods give."""
    if not inspect.isclass(value):
        return _ours(get_type_hints(value).get("return")) if inspect.isroutine(value) else []
    kinds = [kind for name, kind in get_type_hints(value).items() if name[0] != "_"]
    members = (getattr(value, name) for name in vars(value) if name[0] != "_")
    functions = [getattr(each, "fget", getattr(each, "func", each)) for each in members]
    found = [each for kind in kinds for each in _ours(kind)]
    return found + [each for one in functions if inspect.isroutine(one) for each in _given_out(one)]


@pytest.mark.parametrize("module", MODULES)
def test_every_type_that_is_given_out_is_exported(module):
    public = dict(public_names())
    exported = {id(value) for value in public.values()}
    for name, value in public.items():
        if name.rpartition(".")[0] == module:
            assert [kind for kind in _given_out(value) if id(kind) not in exported] == [], name
