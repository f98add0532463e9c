"""Packs a finished zip a tenth tighter than zlib can. It takes about a second, so only blank workbooks get it."""

import struct
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import deflate

_TIGHTEST = 12
# The version of the zip format that brought in deflate, and its earliest date, 1 January 1980.
_VERSION, _DATE = 20, 0x21


def repacked(data: bytes) -> bytes:
    """Python's zipfile cannot take parts that are packed already, so this writes the records of PKWARE's APPNOTE."""
    with ZipFile(BytesIO(data)) as archive, ThreadPoolExecutor() as threads:
        parts = archive.infolist()
        packed = threads.map(lambda part: deflate.deflate_compress(part, _TIGHTEST), map(archive.read, parts))
    body, directory = bytearray(), bytearray()
    for part, content in zip(parts, packed, strict=True):
        name, sizes = part.filename.encode("ascii"), (len(content), part.file_size)
        entry = struct.pack("<5H3L2H", _VERSION, 0, ZIP_DEFLATED, 0, _DATE, part.CRC, *sizes, len(name), 0)
        directory += b"PK\1\2" + struct.pack("<H", _VERSION) + entry
        directory += struct.pack("<3H2L", 0, 0, 0, 0, len(body)) + name
        body += b"PK\3\4" + entry + name + content
    end = struct.pack("<4H2LH", 0, 0, len(parts), len(parts), len(directory), len(body), 0)
    return bytes(body + directory + b"PK\5\6" + end)
