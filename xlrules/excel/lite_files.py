"""The package's files as xlwings Lite carries them: only what the cell functions use, with no comments."""

import ast
from collections.abc import Iterable
from pathlib import Path

from xlrules.udfs import GAMES

_ROOT = Path(__file__).parents[2]
# The modules of a game that are loaded by name or on first use, so that no top-level import leads to them.
_IMPORTED_BY_NAME = (
    "__init__.py",
    "functions.py",
    "monsters.py",
    "prose_cells.py",
    "odds.py",
    "odds/__init__.py",
    "odds/battle.py",
    "importers/__init__.py",
)
# The generated main.py imports these.
_USED_BY_MAIN = {"call", "described_by"}


def carried_files() -> dict[str, str]:
    """The text of each file that the functions need, by its path from the package's parent."""
    roots = [_ROOT / "xlrules/udfs.py"]
    texts: dict[Path, str] = {}
    for game in GAMES:
        folder = game.system.folder
        roots += [path for pattern in _IMPORTED_BY_NAME for path in folder.glob(pattern)]
        texts |= {folder / name: (folder / name).read_text("utf-8") for name in game.data_files}
    trees: dict[Path, ast.Module] = {}
    while True:
        trees = _reached(roots, trees)
        if not _drop_unused(trees):
            break
    for path, tree in trees.items():
        texts[path] = ast.unparse(tree)
    return dict(sorted((path.relative_to(_ROOT).as_posix(), text) for path, text in texts.items()))


def _reached(roots: Iterable[Path], known: dict[Path, ast.Module]) -> dict[Path, ast.Module]:
    """These modules and all that they import. One that is `known` is not read again."""
    waiting, trees = list(roots), {}
    while waiting:
        if (path := waiting.pop()) not in trees:
            trees[path] = known.get(path) or _compact(ast.parse(path.read_text("utf-8")))
            waiting += _imported(trees[path])
    return trees


def _compact(tree: ast.Module) -> ast.Module:
    """Drops docstrings and functions' type hints. A cell function, named in capitals, keeps its help."""
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
        if not isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            continue
        if ast.get_docstring(node) and not getattr(node, "name", "").isupper():
            node.body = node.body[1:] or [ast.Pass()]
    return tree


def _drop_unused(trees: dict[Path, ast.Module]) -> bool:
    """Drops each plain function that no module names, and each import that is then unused. Says if there were any."""
    own = {path: _mentioned(tree) for path, tree in trees.items()}
    shared = _USED_BY_MAIN.union(*map(_asked_of_others, trees.values()))
    dropped = False
    for path, tree in trees.items():
        for node in list(tree.body):
            if isinstance(node, ast.FunctionDef) and not node.decorator_list:
                if node.name not in own[path] and node.name not in shared:
                    tree.body.remove(node)
                    dropped = True
            elif isinstance(node, ast.ImportFrom) and _is_droppable(node):
                # A package's __init__.py may import a name only to offer it to others.
                wanted = own[path] | shared if path.name == "__init__.py" else own[path]
                names = [alias for alias in node.names if (alias.asname or alias.name) in wanted]
                dropped |= len(names) < len(node.names)
                node.names = names
                if not names:
                    tree.body.remove(node)
    return dropped


def _is_droppable(node: ast.ImportFrom) -> bool:
    """Importing a game's module may add rules to its tables, so those imports always stay."""
    module = node.module or ""
    return module.startswith("xlrules") and not module.startswith("xlrules.games")


def _mentioned(tree: ast.Module) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def _asked_of_others(tree: ast.Module) -> set[str]:
    """The names that a module imports, or reads as attributes."""
    nodes = list(ast.walk(tree))
    imported = {node.name for node in nodes if isinstance(node, ast.alias)}
    return imported | {node.attr for node in nodes if isinstance(node, ast.Attribute)}


def _imported(tree: ast.Module) -> list[Path]:
    """The package's files that a module imports at its top. Imports within functions are for pages and cards."""
    names = [
        f"{node.module}.{alias.name}".split(".")
        for node in tree.body
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("xlrules")
        for alias in node.names
    ]
    stems = {_ROOT.joinpath(*name[: end + 1]) for name in names for end in range(len(name))}
    return [
        path for stem in stems for path in (stem / "__init__.py", stem.with_suffix(".py")) if path.exists()
    ]
