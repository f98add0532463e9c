"""Helpers that take arrays apart and put them together, since a rule works on one value at a time."""

from xlrules.engine import operations as op
from xlrules.excel.lambdas.names import ITSELF, Names

# In a grid, and among cleaned entries, this stands for a cell that cannot be read. Tidy text is never a space.
UNREADABLE = '" "'


def grid(names: Names, argument: str) -> str:
    """An argument as an array of trimmed text, even if it is one value."""
    text = 'TRIM(SUBSTITUTE(cell,"\u00a0"," "))'
    body = f'MAP(HSTACK(cells&""),LAMBDA(cell,IF(ISERROR(cell),{UNREADABLE},{text})))'
    return names.helper("cells", body)(argument)


def count_filled(cells: str) -> str:
    return f'SUM(IF({cells}="",0,1))'


def is_blank(cells: str) -> str:
    return f"{count_filled(cells)}=0"


def is_range(cells: str) -> str:
    return f"ROWS({cells})*COLUMNS({cells})>1"


def stacked(names: Names, height: str, row_at_i: str) -> str:
    """The rows for each `i` from 1 to `height`. It joins halves, so as not to copy every row for each new one."""
    body = f"""IF(first>=last,make(first),LET(middle,INT((first+last)/2),
        VSTACK({ITSELF}(first,middle,make),{ITSELF}(middle+1,last,make))))"""
    return names.helper("first,last,make", body)(1, height, f"LAMBDA(i,{row_at_i})")


def each_row(names: Names, cells: str, from_x: str) -> str:
    """The rows that a formula makes from each row `x` of an array."""
    body = stacked(names, "ROWS(whole)", "change(CHOOSEROWS(whole,i))")
    return names.helper("whole,change", body)(cells, f"LAMBDA(x,{from_x})")


def cell_or_blank(names: Names, cells: str, row: object, column: object) -> str:
    """A cell of a grid, which is blank outside it."""
    body = 'IF(OR(i<1,j<1,i>ROWS(cells),j>COLUMNS(cells)),"",INDEX(cells,i,j))'
    return names.helper("cells,i,j", body)(cells, row, column)


def position(wanted: object, cells: str) -> str:
    """Where a value first stands in a row or column of at least two cells, or 0."""
    return op.POSITION.template.format(wanted, cells)


def quoted(text: str) -> str:
    """A formula for the start of some text, in quotation marks."""
    return f'""""&LEFT({text},40)&""""'
