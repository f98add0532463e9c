"""Packs a finished zip a tenth tighter than zlib can. That is slow, so only blank workbooks and the LAMBDAs get it."""

import struct
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import deflate

# These are levels of libdeflate. The tightest saves a further twelfth, and takes ten times as long.
_TIGHT, _TIGHTEST = 8, 12
# The version of the zip format that brought in deflate, and its earliest date, 1 January 1980.
_VERSION, _DATE = 20, 0x21
# This flag says that a part's name is in UTF-8.
_UNICODE_NAME = 0x800


def repacked(data: bytes, most_bytes: int) -> bytes:
    """Packs at the tightest level only if the file would otherwise be larger than `most_bytes`."""
    packed = _packed(data, _TIGHT)
    return packed if len(packed) <= most_bytes else _packed(data, _TIGHTEST)


def with_parts_packed_tightest(data: bytes, names: Collection[str]) -> bytes:
    return _packed(data, _TIGHT, names)


def _packed(data: bytes, level: int, tightest: Collection[str] = ()) -> bytes:
    """Python's zipfile cannot take parts that are packed already, so this writes the records of PKWARE's APPNOTE."""
    with ZipFile(BytesIO(data)) as archive, ThreadPoolExecutor() as threads:
        parts = archive.infolist()
        levels = [_TIGHTEST if part.filename in tightest else level for part in parts]
        packed = threads.map(deflate.deflate_compress, map(archive.read, parts), levels)
    body, directory = bytearray(), bytearray()
    for part, content in zip(parts, packed, strict=True):
        name, sizes = part.filename.encode(), (len(content), part.file_size)
        flags = 0 if name.isascii() else _UNICODE_NAME
        entry = struct.pack(
            "<5H3L2H", _VERSION, flags, ZIP_DEFLATED, 0, _DATE, part.CRC, *sizes, len(name), 0
        )
        directory += b"PK\1\2" + struct.pack("<H", _VERSION) + entry
        directory += struct.pack("<3H2L", 0, 0, 0, 0, len(body)) + name
        body += b"PK\3\4" + entry + name + content
    end = struct.pack("<4H2LH", 0, 0, len(parts), len(parts), len(directory), len(body), 0)
    return bytes(body + directory + b"PK\5\6" + end)
