"""Packing part of a file so that opening it gives nothing away. Anyone who runs code can unpack it."""

import base64
import json
import zlib
from typing import Any

from .errors import BadFile
from .files import json_entry


def sealed(content: bytes) -> str:
    """A JSON document as letters that mean nothing to a reader."""
    return base64.b64encode(zlib.compress(content)).decode()


def unsealed(document: dict[str, Any], most_bytes: int) -> dict[str, Any]:
    """The JSON document in this one's entry "sealed". zlib's checksum catches a wrong letter."""
    letters, unpacker = json_entry(document, "sealed", str), zlib.decompressobj()
    try:
        inner = json.loads(unpacker.decompress(base64.b64decode(letters), most_bytes))
    except (ValueError, RecursionError, zlib.error):
        raise BadFile("files.seal_broken") from None
    if not unpacker.eof or not isinstance(inner, dict):
        raise BadFile("files.seal_broken")
    return inner
