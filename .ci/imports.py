"""Imports all that an installed groupdesk may ever import. Run it with that installation's Python."""

import ast
import os
import re
import sys
from collections.abc import Iterator
from importlib import metadata

import django

CLASS_PATH = re.compile(r"([a-z_]\w*(?:\.[a-z_]\w*)+)\.([A-Z]\w+)")  # as settings name a class


def imports_in(node: ast.AST) -> Iterator[str]:
    """Those inside functions too, which run only when their feature is first used."""
    match node:
        case ast.If(test=ast.Name(id="TYPE_CHECKING")):
            children = node.orelse
        case ast.Import() | ast.ImportFrom(level=0):
            yield ast.unparse(node)
            return
        case _:
            children = list(ast.iter_child_nodes(node))
    for child in children:
        yield from imports_in(child)


def classes_named_in(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and (path := CLASS_PATH.fullmatch(str(node.value))):
            yield f"from {path[1]} import {path[2]}"


def statements() -> dict[str, str]:
    """Each with a file that needs it."""
    found = {}
    for file in metadata.files("groupdesk"):
        if file.suffix == ".py":
            module = ".".join(file.with_suffix("").parts).removesuffix(".__init__")
            tree = ast.parse(file.read_text("utf-8"))
            named = classes_named_in(tree) if module.startswith("config.settings") else []
            found |= dict.fromkeys([f"__import__({module!r})", *imports_in(tree), *named], str(file))
    return found


if test_packages := {"pytest", "hypothesis", "playwright"} & {each.name for each in metadata.distributions()}:
    sys.exit(f"{', '.join(test_packages)} would hide a missing dependency. Use a clean installation.")
os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
django.setup()

needed, failures = statements(), []
for statement, file in needed.items():
    try:
        exec(statement, {})
    except ImportError as error:
        failures.append(f"{file}: {statement}: {error}")
if failures:
    sys.exit("\n".join(failures))
print(f"{len(needed)} imports work.")
