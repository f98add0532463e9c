"""Works out a 5etools entry that is a `_copy` of another, changed by its `_mod` and its templates."""

import re
from collections.abc import Callable
from copy import deepcopy
from typing import Any

from xlrules.errors import XlrulesError, quoted
from xlrules.games.battlesystem.importers.figures import modifier, proficiency
from xlrules.games.battlesystem.importers.values import (
    NAME_VARIABLE,
    SIZE_OF_LETTER,
    Record,
    as_list,
    as_record,
    as_records,
    as_text,
    as_whole,
    at,
)

# The key under which a worked-out entry names its base, if that is not in the file.
OUTSIDE = " base"
# The key under which it lists the fields that it, or a copy that it is built on, gives in full.
STATED = " stated"
# The core books, by 5etools' abbreviations. The bestiary's monsters are all from these.
EDITION_OF_BOOK = {"mm": 2014, "phb": 2014, "dmg": 2014, "xmm": 2024, "xphb": 2024, "xdmg": 2024}
_WRITE_OUT = "Export it from the 5etools bestiary page, which writes a copy out in full."
_SECTIONS = ("trait", "action", "bonus", "reaction", "legendary", "mythic", "spellcasting")
_FIGURES = ("ac", "hp", "speed", "save", "size", "cr", "resist", "immune", "vulnerable")
_NO_EFFECT_IN_A_FIGHT = ("addSenses", "addSkills", "addAllSkills", "scalarMultXp")
_SPELL_MODES = ("addSpells", "replaceSpells", "removeSpells")
_ADDING_MODES = ("appendArr", "prependArr", "appendIfNotExistsArr")
# Words that carry rules. A copy usually replaces only its base's name and pronouns.
_RULE_WORDS = re.compile(
    r"\d|\b(?:one|two|three|four|five|twice|attacks?|damage|acid|cold|fire|force|lightning|necrotic|poison"
    r"|psychic|radiant|thunder|bludgeoning|piercing|slashing)\b",
    re.I,
)
_LONGEST_CHAIN = 20
_LONGEST_TEXT = 100_000


class Copies:
    def __init__(self, monsters: list[Record], templates: list[Record]) -> None:
        self._templates = {_key(template): template for template in templates}
        self._by_key = {_key(monster): monster for monster in monsters}

    def resolved(self, monster: Record, depth: int = 0) -> Record:
        copy = as_record(monster.get("_copy"))
        if not copy:
            return monster
        if depth > _LONGEST_CHAIN:
            raise XlrulesError(f"It is one of several entries that copy each other. {_WRITE_OUT}")
        templates = list(map(self._template, as_records(copy.get("_templates") or copy.get("_trait"))))
        base = self._by_key.get(_key(copy))
        if not base and _key(copy)[1] not in EDITION_OF_BOOK:
            raise XlrulesError(
                f"It is a copy of {quoted(copy.get('name'))} from {quoted(copy.get('source'))}, which is not in"
                f" this file or the bestiary. {_WRITE_OUT}"
            )
        inherited = self.resolved(base, depth + 1) if base else {OUTSIDE: copy}
        # A template replaces the base's fields, but never the copy's own.
        given = {key: one for template in templates for key, one in as_record(template.get("_root")).items()}
        merged = deepcopy(inherited | given | monster)
        del merged["_copy"]
        merged[STATED] = [*inherited.get(STATED, ()), *given, *monster]
        mods = [mod for source in (copy, *templates) for mod in as_record(source.get("_mod")).items()]
        # The site applies the changes to single fields first, then those under "_", then those under "*".
        for field, changes in sorted(mods, key=lambda mod: (mod[0] == "*", mod[0] == "_")):
            for change in deepcopy(as_list(changes)):
                for one in _SECTIONS if field == "*" else [field]:
                    _apply(merged, one, {"mode": change} if isinstance(change, str) else as_record(change))
        return merged

    def _template(self, named: Record) -> Record:
        template = self._templates.get(_key(named), {})
        if _key(as_record(template.get("_copy"))) in self._templates:
            template = Copies(list(self._templates.values()), []).resolved(template)
        if changes := as_record(template.get("apply")):
            return changes
        raise XlrulesError(
            f"It needs the 5etools template {quoted(named.get('name'))}, which this file does not give. {_WRITE_OUT}"
        )


def _key(monster: Record) -> tuple[str, str]:
    return as_text(monster.get("name")).lower(), as_text(monster.get("source")).lower()


def _apply(monster: Record, field: str, change: Record) -> None:
    mode = as_text(change.get("mode"))
    if mode in _SPELL_MODES:
        field = "spellcasting"
    elif mode == "setProp":
        field = ".".join(part for part in (field, as_text(change.get("prop"))) if part not in ("", "_"))
    section = field.partition(".")[0]
    matters = section in ("_", *_SECTIONS, *_FIGURES) or mode == "setProp"
    if mode in _NO_EFFECT_IN_A_FIGHT or not matters:
        return
    if (
        OUTSIDE in monster
        and section in (*_SECTIONS, *_FIGURES)
        and not _needs_no_base(monster, section, change)
    ):
        raise XlrulesError(
            f"It changes the text of {quoted(at(monster[OUTSIDE], 'name'))}, which is not in this file. {_WRITE_OUT}"
        )
    try:
        _change(monster, field, mode, change)
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError, re.error):
        raise XlrulesError(
            f"Its {quoted(mode)} change to {quoted(field)} cannot be made. {_WRITE_OUT}"
        ) from None


def _needs_no_base(monster: Record, section: str, change: Record) -> bool:
    if change.get("mode") in ("replaceTxt", "replaceName"):
        return not _RULE_WORDS.search(
            re.sub(r"\\b|\$\d", " ", f"{change.get('replace')} {change.get('with')}")
        )
    # These are only named in a row, so the bestiary's can be joined to them.
    return section in monster[STATED] or (
        section in ("trait", "bonus", "reaction") and change.get("mode") in _ADDING_MODES
    )


def _change(monster: Record, field: str, mode: str, change: Record) -> None:
    """Raises one of Python's own errors for a change that is unknown or does not fit."""
    *parents, key = field.split(".")
    holder = monster
    for parent in parents:
        holder = holder[parent]
    if "<$" in str(change):
        change = _each_text(change, lambda text: _with_variables(text, monster))
    if mode in ("remove", "setProp"):
        holder[key] = change.get("value")
    elif mode.endswith("Arr"):
        holder[key] = _changed_list(as_list(holder.get(key)), mode, change)
    elif mode in _SPELL_MODES:
        blocks = [one for one in holder[key] if change.get("name") in (None, one.get("name"))]
        _change_spells(
            blocks[0], mode, {key: one for key, one in change.items() if key not in ("mode", "name")}
        )
    elif mode in ("scalarAddProp", "scalarMultProp"):
        figures = as_record(holder.get(key))
        for name in figures.keys() if change["prop"] == "*" else figures.keys() & {change["prop"]}:
            number, scalar = float(figures[name]), change["scalar"]
            figures[name] = int(number + scalar if mode == "scalarAddProp" else number * scalar)
    elif mode == "prefixSuffixStringProp":
        text = holder[key][change["prop"]]
        holder[key][change["prop"]] = change.get("prefix", "") + text + change.get("suffix", "")
    elif mode == "maxSize":
        sizes = list(SIZE_OF_LETTER)
        holder["size"] = [min(size, change["max"], key=sizes.index) for size in holder["size"]]
    elif mode in ("scalarAddHit", "scalarAddDc"):
        tag = re.compile(r"(\{@hit )([-+]?\d+)" if mode == "scalarAddHit" else r"(\{@dc )(\d+)")
        if holder.get(key):
            holder[key] = _each_text(
                holder[key],
                lambda text: tag.sub(lambda one: f"{one[1]}{int(one[2]) + change['scalar']}", text),
            )
    elif mode in ("replaceTxt", "replaceName"):
        parts = ["name"] if mode == "replaceName" else change.get("props") or ["entries", "headerEntries"]
        for entry in as_records(holder.get(key)):
            for part in entry.keys() & set(parts):
                entry[part] = _each_text(entry[part], lambda text: _replaced(text, change))
    else:
        raise ValueError(mode)


def _with_variables(text: str, monster: Record) -> str:
    text = NAME_VARIABLE.sub(lambda _: as_text(monster.get("name")), text)
    return re.sub(r"<\$([\w.+]*)(?:\$>)?", lambda variable: _figure(variable[1], monster), text)


def _figure(variable: str, monster: Record) -> str:
    """Works out a variable such as "spell_dc__cha". An unknown one raises LookupError or ValueError."""
    kind, ability = variable.split("__")
    if kind == "damage_avg":  # Such as "damage_avg__2.5+str".
        mean, ability = ability.split("+")
        return str(int(float(mean) + modifier(int(monster[ability]))))
    bonus = modifier(int(monster[ability]))
    trained = bonus + proficiency(as_text(at(monster, "cr.cr") or monster["cr"]))
    return {"spell_dc": f"{8 + trained}", "to_hit": f"{trained:+}", "damage_mod": f"{bonus:+}"}[kind]


def _each_text(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: one if key == "type" else _each_text(one, change) for key, one in value.items()}
    if isinstance(value, list):
        return [_each_text(one, change) for one in value]
    return change(value) if isinstance(value, str) else value


def _pattern(source: str, flags: Any) -> re.Pattern[str]:
    """Refuses a repeated group or many repeats, with which a search could run for hours."""
    bare = re.sub(r"\\.|\(\?", "", source)
    if (
        re.search(r"\)[*+{]", bare)
        or len(re.findall(r"[*+{]", bare)) > 2
        or len(re.findall(r"[?|]", bare)) > 12
    ):
        raise ValueError(source)
    return re.compile(source, re.I if "i" in as_text(flags) else 0)


def _replaced(text: str, change: Record) -> str:
    """The replacement is JavaScript's, in which "$1" is the first group. Tags are left alone unless it says."""
    pattern = _pattern(change["replace"], change.get("flags"))
    template = re.sub(r"\$(\d)", r"\\g<\1>", change["with"].replace("\\", r"\\").replace("$&", "$0"))
    pieces = [text] if change.get("tagInsensitive") else re.split(r"(\{@[^{}]*\})", text)
    text = "".join(piece if index % 2 else pattern.sub(template, piece) for index, piece in enumerate(pieces))
    if len(text) > _LONGEST_TEXT:
        raise ValueError(template)
    return text


def _changed_list(old: list[Any], mode: str, change: Record) -> list[Any]:
    items = as_list(change.get("items"))
    names = [one.get("name") if isinstance(one, dict) else one for one in old]
    match mode:
        case "prependArr":
            return items + old
        case "appendArr":
            return old + items
        case "appendIfNotExistsArr":
            return old + [item for item in items if item not in old]
        case "insertArr":
            index = len(old) if change["index"] == -1 else change["index"]
            return old[:index] + items + old[index:]
        case "removeArr":
            gone = as_list(change.get("names"))
            if not change.get("force") and any(name not in names for name in gone):
                raise ValueError(gone)
            return [
                one for one, name in zip(old, names, strict=True) if name not in gone and one not in items
            ]
        case "renameArr":
            for rename in as_list(change["renames"]):
                old[names.index(rename["rename"])]["name"] = rename["with"]
            return old
        case "replaceArr" | "replaceOrAppendArr":
            places = _places(names, change["replace"]) or ([] if mode == "replaceArr" else [len(old)])
            return old[: places[0]] + items + old[places[0] + 1 :]
    raise ValueError(mode)


def _places(names: list[Any], sought: Any) -> list[int]:
    if (index := as_whole(at(sought, "index"))) is not None:
        return [index]
    if regex := at(sought, "regex"):
        pattern = _pattern(regex, sought.get("flags"))
        return [index for index, name in enumerate(names) if pattern.search(as_text(name))]
    return [index for index, name in enumerate(names) if name == sought]


def _change_spells(block: Record, mode: str, change: Record) -> None:
    """The change has the shape of a spellcasting block, except that it may list a level's spells directly."""
    for key, spells in change.items():
        if isinstance(spells, dict):
            _change_spells(block.setdefault(key, {}), mode, spells)
        elif isinstance(block.get(key), dict):
            _change_spells(block[key], mode, {"spells": spells})
        elif not isinstance(spells, list):
            block[key] = spells
        elif mode == "replaceSpells":
            for swap in spells:
                index = block[key].index(swap["replace"])
                block[key][index : index + 1] = as_list(swap["with"])
        else:
            edit = "appendArr" if mode == "addSpells" else "removeArr"
            block[key] = _changed_list(as_list(block.get(key)), edit, {"items": spells})
