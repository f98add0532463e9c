from io import BytesIO
from zipfile import ZipFile

import pytest

from xlrules.xlsx import zipping

PARTS = {"rows.xml": [b"<row>%d</row>" % number for number in range(500)], "empty": [], "épée": [b"", b"x"]}


@pytest.mark.parametrize("most_bytes", [1, 100, 10**6])
def test_zipfile_reads_each_part_back_whether_it_was_packed_whole_or_in_batches(monkeypatch, most_bytes):
    monkeypatch.setattr(zipping, "_MOST_BYTES_AT_ONCE", most_bytes)
    monkeypatch.setattr(zipping, "_BATCH_BYTES", 50)
    zipping.write_parts(file := BytesIO(), PARTS.items())
    for data in file.getvalue(), zipping.repacked(file.getvalue(), 0):
        archive = ZipFile(BytesIO(data))
        assert [(name, archive.read(name)) for name in archive.namelist()] == [
            (name, b"".join(pieces)) for name, pieces in PARTS.items()
        ]
