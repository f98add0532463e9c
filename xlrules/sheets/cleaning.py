"""Formulas that turn a typed cell into the one clean value that rules may read.

It takes two cells: the entry as tidy text, then its value. Dice, and numbers that books write with remarks, take a
third between those, for the text without them. Tidy text never starts with a space, so a leading space marks what is
wrong: an error in the first cell, and the message that asks for a fix in the last.

An entry in a game's own words has two more, for its value and for whether that is understood.

`rosters/parse/values.py` reads more spellings than these formulas do.
They show a problem for the rest, never another value.
"""

from functools import cache

from xlrules.engine import Column, Condition, Kind, Number, Table, Text, any_of, dice, join, when, words
from xlrules.engine import operations as op
from xlrules.engine.formulas import formula, literal
from xlrules.engine.kinds import Wording
from xlrules.engine.notation import (
    before,
    behind,
    closed_up,
    holds,
    in_brackets,
    trimmed,
)
from xlrules.engine.remarks import IN_DOUBT, bare_number, digitless
from xlrules.engine.weapon_remarks import DAMAGE_WORDS, leaves_dice_alone, stated_average
from xlrules.rosters.locate.defined_names import entry_name
from xlrules.rosters.parse.entries import fix_message
from xlrules.rosters.parse.values import BLANK_WORDS, NO_WORDS, YES_WORDS

# These stand for a row's cells in the rules below: a field's tidy text, its bare text, the tidy text of the
# field that it may lie inside, and the value of an entry in a game's own words.
_cells = Table("cleaning")
TIDY, BARE, OUTER, WORDED = (_cells.given_text(name) for name in ("tidy", "bare", "outer", "worded"))

_NO_BREAK_SPACE = "\u00a0"


def complaint(column: Column) -> str:
    return f" {fix_message(column)}"


def _swapped(text: str, *swaps: tuple[str, str]) -> str:
    for old, new in swaps:
        text = f'SUBSTITUTE({text},"{old}","{new}")'
    return text


def _among(text: str, words: tuple[str, ...]) -> str:
    return f'ISNUMBER(FIND("|"&LOWER({text})&"|","|{"|".join(words)}|"))'


def has_bare_text(column: Column) -> bool:
    return column.kind.form == "dice" or column.kind.notation is not None


def is_lowered(column: Column) -> bool:
    return has_bare_text(column) or has_worded_text(column)


def leads_its_row(column: Column) -> bool:
    """A name that starts a row stays blank when it is missing, and `unread_formula` asks for it.

    Its cell then reads no other field, so that an edit elsewhere on the row repeats no look-up by that name.
    """
    return column.required and column.kind.form == "text" and column is column.table.fields[0]


def unread_formula(first: Column, first_cell: str, cells: str, used: str) -> str:
    """The formula for the first complaint among a row's cleaned cells, which start with the field `first`."""
    found = f'IFERROR(TRIM(INDEX({cells},MATCH(" *",{cells},0))),"")'
    if leads_its_row(first):
        return f'IF(AND({used}=1,{first_cell}=""),{literal(fix_message(first))},{found})'
    return found


def unreadable_formula(tidy: str, clean: str) -> str:
    """The formula for whether a dispensable number's entry could not be read."""
    return f"IF(OR(ISNUMBER({clean}),{_among(tidy, ('', *BLANK_WORDS))}),0,1)"


def tidy_formula(column: Column, cell: str) -> str:
    """The formula for a typed cell as tidy text. A column that the DM has deleted is blank, not an error."""
    text = tidied(column, cell)
    if column.kind.form in ("number", "share"):  # LibreOffice takes TRUE for 1.
        text = f'IF(ISLOGICAL({cell})," ",{text})'
    return f'IFERROR({text},IF(ISREF({entry_name(column)})," ",""))'


def tidied(column: Column, cell: str) -> str:
    """The formula that tidies a cell, or each cell of a range."""
    if is_lowered(column):
        cell = _swapped(f"LOWER({cell})", *((sign, "-") for sign in dice.MINUS_SIGNS))
    elif column.kind.lowest < 0:
        cell = _swapped(cell, (dice.MINUS_SIGNS[0], "-"))
    elif column.kind.form == "text":
        cell = f'SUBSTITUTE({cell},CHAR(10)," ")'
    return f"TRIM({_swapped(cell, (_NO_BREAK_SPACE, ' '))})"


def _has_average_first(text: Text) -> Condition:
    return holds(text, "(") & ~holds(before(text, "("), "d")


def _rolled(text: Text) -> Text:
    """Dice text without its average, or its remark."""
    return join(words(_has_average_first(text), in_brackets(text), before(text, "(")), " ", behind(text, ")"))


def has_worded_text(column: Column) -> bool:
    return column.kind.wording is not None


@cache
def worded_rules(wording: Wording) -> tuple[Text, Number]:
    """The rules for two further cells: an entry's value, and 1 if the words of that value are understood."""
    return wording.value(TIDY, _rolled(TIDY)), when(wording.is_understood(TIDY, WORDED))


@cache
def bare_text(column: Column) -> Text:
    """The rule for a field's text without its remarks."""
    if notation := column.kind.notation:
        bare = bare_number(TIDY, notation)
        if column.inside is not None:
            is_blank = any_of(TIDY.equals(word) for word in ("", *BLANK_WORDS))
            bare = words(is_blank, closed_up(in_brackets(OUTER)), bare)
        return bare
    remark, first = in_brackets(TIDY), before(TIDY, "(")
    is_harmless = stated_average(remark).given | leaves_dice_alone(remark, closed_up(first))
    has_remark = holds(TIDY, "(") & holds(first, "d")
    rolled, doubt = _rolled(TIDY), words(has_remark, words(is_harmless, "", IN_DOUBT))
    if wording := column.kind.wording:
        is_all_dice = wording.dice_in(TIDY).equals(TIDY)
        rolled, doubt = words(is_all_dice, rolled, wording.dice_in(TIDY)), words(is_all_dice, doubt)
    for word in DAMAGE_WORDS:
        rolled = rolled.swapped(f" {word}", " ")
    return join(closed_up(rolled.swapped(" plus ", "+")), doubt)


def clean_formula(
    column: Column,
    tidy: str,
    bare: str,
    worded: str,
    understood: str,
    used: str,
    wrong: str = "",
    said: str = "",
) -> str:
    """All but `column` are the addresses of cells. A field that lacks one of them has `tidy` for it.

    `wrong` is the formula for a bad entry, if that is not to be the field's complaint. `said` is the formula for a
    blank that other entries may fill.
    """
    kind, wrong = column.kind, wrong or literal("" if column.dispensable else complaint(column))
    blank = f'{tidy}=""' if column.required and kind.form == "text" else _among(tidy, ("", *BLANK_WORDS))
    if kind.form == "flag":
        yes, no = (
            f'OR({_among(tidy, words)},{tidy}={truth}&"")'
            for words, truth in ((YES_WORDS, "TRUE"), (NO_WORDS, "FALSE"))
        )
        value = f"IF({yes},1,IF({no},0,{wrong}))"
    elif kind.wording:
        tests = [f'{tidy}<>" "', f"{understood}=1"]
        if kind.form == "dice":
            is_all_dice = formula(kind.wording.dice_in(TIDY).equals(TIDY), lambda _: tidy)
            tests += [_is_dice(bare), f"IF({is_all_dice},{_bracket_agrees(tidy, bare)},TRUE)"]
        value = f"IFERROR(IF(AND({','.join(tests)}),{worded},NA()),{wrong})"
    elif kind.form == "text":
        value = f'IF(OR({tidy}=" ",LEN({tidy})>{kind.longest}),{wrong},{tidy})'
    elif kind.form == "dice":
        value = f"IFERROR(IF(AND({_is_dice(bare)},{_bracket_agrees(tidy, bare)}),{bare},NA()),{wrong})"
    else:
        value = f"IFERROR({_number(kind, bare)},{wrong})"
    if kind.notation and kind.notation.instead:
        first_word = formula(before(TIDY, " "), lambda _: tidy)
        blank = f"OR({blank},{_among(first_word, kind.notation.instead)})"
    if column.inside is not None:
        blank = f'AND({blank},NOT(IFERROR(AND(ISNUMBER(FIND("d",{bare})),{_is_dice(bare)}),FALSE)))'
    if leads_its_row(column):
        return value
    if_blank = f'IF({used}=1,{wrong},"")' if column.needs_entry else said or literal(column.default)
    return f"IF({blank},{if_blank},{value})"


def _number(kind: Kind, text: str) -> str:
    """The formula that reads the text as a number of this kind, and gives an error if it is not one."""
    if kind.notation and kind.notation.counts_dice:
        count = f'VALUE(LEFT({text},FIND("d",{text})-1))'
        one_kind = f'ISERROR(FIND("d",{text},FIND("d",{text})+1))'
        counted = (
            f"IF(AND({one_kind},{_is_dice(text)},{count}>=1,{count}<={literal(kind.highest)}),{count},NA())"
        )
        return f'IF(ISNUMBER(FIND("d",{text})),{counted},{_plain_number(kind, text)})'
    return _plain_number(kind, text)


def _plain_number(kind: Kind, text: str) -> str:
    number = f"VALUE({text})"
    tests = [f"{number}>={literal(kind.lowest)}", f"{number}<={literal(kind.highest)}"]
    # VALUE would also take a date, a time or money for a number.
    signs = "/:$(" if kind.form == "share" else "/:$(%"
    unclear = [
        *(["+"] if kind.refuses_plus else []),
        *([".000"] if kind.counts_heads else []),
    ]
    tests += [f'ISERROR(FIND("{sign}",{text}))' for sign in (*signs, *unclear)]
    # LibreOffice takes "3+" and "3-" for numbers. Empty text fails this test too.
    tests.append(f'ISERROR(FIND(RIGHT({text},1),"+-"))')
    if kind.whole:
        # Excel takes 3-4 for a date, which could pass for a count.
        tests += [f'ISERROR(FIND("-",{text},2))', f"MOD({number},1)=0"]
    return f"IF(AND({','.join(tests)}),{number},NA())"


def _term(text: Text, index: int) -> Text:
    return Text(op.TERM, text, index)


def _bracket_agrees(tidy: str, bare: str) -> str:
    """The test that any average agrees with the dice of the bare text, as `parse_dice` requires."""
    cells: dict[object, str] = {TIDY: tidy, BARE: bare}

    def printed(rule: Text | Number | Condition) -> str:
        return formula(rule, cells.__getitem__)

    first, has_average_first = _term(BARE, 0), _has_average_first(TIDY)
    mean = Number(op.TERM_COUNT, first) * (Number(op.TERM_SIDES, first) + 1) / 2
    average = printed(words(has_average_first, trimmed(before(TIDY, "(")), stated_average(in_brackets(TIDY))))
    bonus = f'VALUE("0"&{printed(behind(BARE, "+"))})-VALUE("0"&{printed(behind(BARE, "-"))})'
    is_average = f"ABS(VALUE({average})-{printed(mean)}-({bonus}))<=1"
    # A further hit after the bracket is no part of its average.
    is_alone = printed(digitless(behind(TIDY, ")")).equals(behind(TIDY, ")")))
    is_plain = (
        f"IF({printed(has_average_first)},{_is_digits(printed(trimmed(before(TIDY, '('))))},{is_alone})"
    )
    has_average = printed(has_average_first | stated_average(in_brackets(TIDY)).given)
    agrees = f"IF({has_average},AND({is_plain},{is_average}),TRUE)"
    closes_first = printed(~holds(in_brackets(TIDY), "("))
    brackets = f'AND(FIND(")",{tidy})>FIND("(",{tidy}),{closes_first},ISNUMBER(FIND("d",{bare})),{agrees})'
    return f"IF({_swapped(tidy, ('(', ''), (')', ''))}={tidy},TRUE,{brackets})"


def _is_digits(text: str) -> str:
    return f'AND({text}<>"",{op.WITHOUT_DIGITS.template.format(text)}="")'


def _is_dice(text: str) -> str:
    """With its digits gone, dice text is only "d" and signs in the right order, and a number is at most a point."""
    framed = f'"+"&{text}&"+"'
    signs_alike = _swapped(framed, ("-", "+"))
    shape = op.WITHOUT_DIGITS.template.format(framed)
    tests = [
        f'{_swapped(shape, ("+d", ""), ("+", ""), ("-", ""))}=""',
        f'ISERROR(FIND("-d",{shape}))',
        f"LEN({text})-LEN({_swapped(text, ('+', ''), ('-', ''))})<={dice.MOST_KINDS}",
        f"LEN({text})-LEN({_swapped(text, ('d', ''))})<={dice.MOST_KINDS}",
        *(f'ISERROR(FIND("{wrong}",{signs_alike}))' for wrong in ("++", "d+", "d0", "+0d", "+00")),
        f"LEN({text})<=40",
    ]
    number = f'AND({_among(shape, ("++", "+.+"))},LEFT({text},1)<>".",RIGHT({text},1)<>".",VALUE({text})>=0)'
    return f'IF(ISNUMBER(FIND("d",{text})),AND({",".join(tests)}),{number})'
