"""Zips a workbook's parts with libdeflate, which is twice as quick as zlib, and can pack a tenth tighter.

Python's zipfile cannot take parts that are packed already, so this writes the records of PKWARE's APPNOTE.
"""

import struct
import zlib
from collections.abc import Collection, Iterable, Iterator
from io import BytesIO
from typing import BinaryIO, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

import deflate

# Levels of compression. SMALL pays for itself on columns of formulas. The last two are slow, so only blank workbooks
# and the LAMBDAs get them. The tightest saves a further twelfth, and takes ten times as long.
FAST, SMALL, _TIGHT, _TIGHTEST = 1, 5, 8, 12
# libdeflate needs a whole part in memory, so a larger one goes through zlib, a batch at a time.
_MOST_BYTES_AT_ONCE = 20_000_000
_BATCH_BYTES = 1_000_000
# The version of the zip format that brought in deflate, and its earliest date, 1 January 1980.
_VERSION, _DATE = 20, 0x21
# This flag says that a part's name is in UTF-8.
_UNICODE_NAME = 0x800
_PART_MARK, _ENTRY = b"PK\3\4", struct.Struct("<5H3L2H")


class _Packed(NamedTuple):
    """A stretch of a part. The checksum and size are those of the whole part so far."""

    content: bytes | bytearray
    checksum: int
    unpacked_size: int


def write_parts(file: BinaryIO, parts: Iterable[tuple[str, Iterable[bytes]]], level: int = FAST) -> None:
    """Zips parts, each given in pieces."""
    _write_zip(file, ((name, _packed_in_pieces(iter(pieces), level)) for name, pieces in parts))


def repacked(data: bytes, most_bytes: int) -> bytes:
    """Packs at the tightest level only if the file would otherwise be larger than `most_bytes`."""
    packed = _repacked(data, _TIGHT)
    return packed if len(packed) <= most_bytes else _repacked(data, _TIGHTEST)


def with_parts_packed_tightest(data: bytes, names: Collection[str]) -> bytes:
    return _repacked(data, _TIGHT, names)


def _repacked(data: bytes, level: int, tightest: Collection[str] = ()) -> bytes:
    from concurrent.futures import ThreadPoolExecutor

    with ZipFile(BytesIO(data)) as archive, ThreadPoolExecutor() as threads:
        names = archive.namelist()
        levels = [_TIGHTEST if name in tightest else level for name in names]
        packed = threads.map(_packed, map(archive.read, names), levels)
    _write_zip(file := BytesIO(), zip(names, packed, strict=True))
    return file.getvalue()


def _packed(whole: bytes | bytearray, level: int) -> list[_Packed]:
    return [_Packed(deflate.deflate_compress(whole, level), deflate.crc32(whole), len(whole))]


def _packed_in_pieces(pieces: Iterator[bytes], level: int) -> Iterator[_Packed]:
    batch = _joined(pieces, _MOST_BYTES_AT_ONCE)
    if len(batch) < _MOST_BYTES_AT_ONCE:
        yield from _packed(batch, level)
        return
    packer, checksum, size = zlib.compressobj(level, wbits=-zlib.MAX_WBITS), 0, 0
    while batch:
        checksum, size = deflate.crc32(batch, checksum), size + len(batch)
        yield _Packed(packer.compress(batch), checksum, size)
        batch = _joined(pieces, _BATCH_BYTES)
    yield _Packed(packer.flush(), checksum, size)


def _joined(pieces: Iterator[bytes], enough: int) -> bytearray:
    """Takes pieces until it has `enough` bytes, or there are no more."""
    joined = bytearray()
    for piece in pieces:
        joined += piece
        if len(joined) >= enough:
            break
    return joined


def _write_zip(file: BinaryIO, parts: Iterable[tuple[str, Iterable[_Packed]]]) -> None:
    directory, start = [], 0
    for part, stretches in parts:
        name, flags = part.encode(), 0 if part.isascii() else _UNICODE_NAME
        # A part's header gives its sizes, so it is filled in afterwards.
        file.seek(start + len(_PART_MARK) + _ENTRY.size + len(name))
        packed_size = 0
        for last in stretches:
            packed_size += file.write(last.content)
        sizes = packed_size, last.unpacked_size
        entry = _ENTRY.pack(_VERSION, flags, ZIP_DEFLATED, 0, _DATE, last.checksum, *sizes, len(name), 0)
        place = struct.pack("<3H2L", 0, 0, 0, 0, start)
        directory.append(b"PK\1\2" + struct.pack("<H", _VERSION) + entry + place + name)
        file.seek(start)
        start += file.write(_PART_MARK + entry + name) + packed_size
    file.seek(start)
    count, listed = len(directory), file.write(b"".join(directory))
    file.write(b"PK\5\6" + struct.pack("<4H2LH", 0, 0, count, count, listed, start, 0))
