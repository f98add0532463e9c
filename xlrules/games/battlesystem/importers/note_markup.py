"""The marks that Obsidian and its plugins put around a stat block's words."""

import re

_WIKI_LINK = re.compile(r"!?\[\[(?:[^\[\]|\n]*\|)?([^\[\]|\n]*)\]\]")
_MARKDOWN_LINK = re.compile(r"!?\[([^\[\]\n]*)\]\([^()\n]*\)")
# Fantasy Statblocks leaves links in this form in what it exports.
_STORED_LINK = re.compile(r"<(STATBLOCK-\w+-LINK)>(?:[^<|]*\|)?([^<]*)</?\1>")
# The Dice Roller plugin writes "`dice: 2d4+2|avg`". The same dice may follow in brackets, for the reader.
_ROLLER = re.compile(r"`dice: ?([^`|\n]*)(?:\|[^`\n]*)?`(?: \(`[-+\dd ]+`\))?")


def without_links(text: str) -> str:
    return _STORED_LINK.sub(r"\2", _MARKDOWN_LINK.sub(r"\1", _WIKI_LINK.sub(r"\1", text)))


def without_note_markup(text: str) -> str:
    return _ROLLER.sub(r"\1", without_links(text)).replace("`", "")
