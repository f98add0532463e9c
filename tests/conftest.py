import gc
import os

import pytest
from hypothesis import settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the tests already use every core
gc.set_threshold(200_000)  # as the xlrules command does, since a workbook is a great many objects
settings.register_profile("seeded", derandomize=True, max_examples=150, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def few_spare_rows(monkeypatch):
    """Workbooks that the test builds have shorter tables, and so recalculate in little over half the time.

    tests/sheets/test_army.py recalculates every system's workbook at its true size.
    """
    for name, rows in ("_FEWEST_UNITS", 21), ("_FEWEST_PARTS", 30), ("_FEWEST_EVENTS", 40):
        monkeypatch.setattr(f"xlrules.sheets.typed_cells.{name}", rows)
