"""The package's files as xlwings Lite carries them: only what the cell functions use, with no comments."""

import ast
import builtins
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from string import ascii_lowercase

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
_USED_BY_MAIN = {"call", "described_by", "record"}
# These hints change what a dataclass does, and these decorators do nothing until their function is called.
_MEANINGFUL_HINTS = {"ClassVar", "InitVar", "KW_ONLY"}
_PLAIN_DECORATORS = {"property", "cached_property", "staticmethod", "cache", "lru_cache", "dataclass"}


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
    _mentioned.cache_clear()
    _asked_of_others.cache_clear()
    for path, tree in trees.items():
        _shorten_variables(tree)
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
    """Drops docstrings and type hints. A cell function, named in capitals, keeps its help."""
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.AnnAssign) and not _mentioned(node.annotation) & _MEANINGFUL_HINTS:
            node.annotation = ast.Name("object")  # A record's field must have a hint, but any will do.
        if not isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            continue
        if ast.get_docstring(node) and not getattr(node, "name", "").isupper():
            node.body = node.body[1:] or [ast.Pass()]
    tree.body = [node for node in tree.body if not _is_for_type_checkers(node)]
    return tree


def _is_for_type_checkers(node: ast.stmt) -> bool:
    return isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"


def _drop_unused(trees: dict[Path, ast.Module]) -> bool:
    """Drops each definition that no module names, and each import that is then unused. Says if there were any."""
    parts = {path: _parts(tree) for path, tree in trees.items()}
    own = {path: set[str]().union(*map(_mentioned, nodes)) for path, nodes in parts.items()}
    shared = _USED_BY_MAIN.union(*(_asked_of_others(node) for nodes in parts.values() for node in nodes))
    dropped = False
    for path, tree in trees.items():
        named = own[path] | shared
        for owner in _scopes(tree):
            kept = [
                node for node in owner.body if (name := _defined_by(node, owner)) is None or name in named
            ]
            dropped |= len(kept) < len(owner.body)
            owner.body = kept or [ast.Pass()]
        for node in [one for one in tree.body if isinstance(one, ast.ImportFrom) and _is_droppable(one)]:
            # A package's __init__.py may import a name only to offer it to others.
            wanted = named if path.name == "__init__.py" else own[path]
            names = [alias for alias in node.names if (alias.asname or alias.name) in wanted]
            dropped |= len(names) < len(node.names)
            node.names = names
            if not names:
                tree.body.remove(node)
    return dropped


def _scopes(tree: ast.Module) -> list[ast.Module | ast.ClassDef]:
    return [tree, *(node for node in tree.body if isinstance(node, ast.ClassDef))]


def _parts(tree: ast.Module) -> list[ast.AST]:
    """The pieces of a module that never change, so that each need be searched for names only once."""
    parts: list[ast.AST] = []
    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            parts += [*node.bases, *node.decorator_list, *node.body]
        else:
            parts += node.names if isinstance(node, ast.ImportFrom) else [node]
    return parts


def _defined_by(node: ast.stmt, owner: ast.Module | ast.ClassDef) -> str | None:
    """The name of a function, class, method or plain constant, if defining it has no other effect."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        is_plain = all(_mentioned(one) <= _PLAIN_DECORATORS for one in node.decorator_list)
        return node.name if is_plain and not node.name.startswith("__") else None
    if isinstance(owner, ast.Module) and isinstance(node, ast.Assign) and len(node.targets) == 1:
        calls = {ast.unparse(one.func) for one in ast.walk(node.value) if isinstance(one, ast.Call)}
        if isinstance(target := node.targets[0], ast.Name) and calls <= {"re.compile"}:
            return target.id
    return None


def _is_droppable(node: ast.ImportFrom) -> bool:
    """Importing a game's module may add rules to its tables, so those imports always stay."""
    module = node.module or ""
    return module.startswith("xlrules") and not module.startswith("xlrules.games")


@cache
def _mentioned(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and not _is_stored(node)}


def _is_stored(name: ast.Name) -> bool:
    return isinstance(getattr(name, "ctx", None), ast.Store)


@cache
def _asked_of_others(tree: ast.AST) -> set[str]:
    """The names that some code imports, reads as attributes, or has as text, as `getattr` takes them."""
    nodes = list(ast.walk(tree))
    imported = {node.name for node in nodes if isinstance(node, ast.alias)}
    quoted = {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    return imported | quoted | {node.attr for node in nodes if isinstance(node, ast.Attribute)}


def _shorten_variables(tree: ast.Module) -> None:
    """Renames each function's variables a, b and so on, unless a name also means something else in its module."""
    nodes = list(ast.walk(tree))
    statements = [node for scope in _scopes(tree) for node in scope.body]
    outside = (
        one
        for node in statements
        if not isinstance(node, ast.FunctionDef | ast.ClassDef)
        for one in ast.walk(node)
    )
    fixed = {*dir(builtins), *(one.id for one in outside if isinstance(one, ast.Name))}
    fixed |= {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
    fixed |= {name for node in nodes if isinstance(name := getattr(node, "name", None), str)}
    fixed |= {name for node in nodes if isinstance(node, ast.Global | ast.Nonlocal) for name in node.names}
    for function in (node for node in statements if isinstance(node, ast.FunctionDef)):
        inside = list(ast.walk(function))
        names = [node for node in inside if isinstance(node, ast.Name)]
        taken = fixed | {node.arg for node in inside if isinstance(node, ast.arg)}
        own = dict.fromkeys(node.id for node in names if _is_stored(node) and node.id not in taken)
        letters = sorted({*ascii_lowercase} - taken - {node.id for node in names})
        short = dict(zip(own, letters, strict=False))
        for node in names:
            node.id = short.get(node.id, node.id)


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
