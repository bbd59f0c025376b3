"""Looks for planted words in files, however they are packed. Each planted word starts with zq."""

import base64
import re
import zlib
from contextlib import suppress
from io import BytesIO
from zipfile import ZipFile, is_zipfile

_BASE64 = re.compile(rb"(?<=base64,)[A-Za-z0-9+/]+=*|(?<=[\"'])[A-Za-z0-9+/]{16,}=*(?=[\"'])")
_GZIP_OR_ZLIB = 32 + zlib.MAX_WBITS


def layers(content):
    """These bytes, and all that is packed in them. Bytecode holds its strings as they are."""
    yield content
    with suppress(zlib.error):
        yield from layers(zlib.decompress(content, _GZIP_OR_ZLIB))
    if is_zipfile(BytesIO(content)):
        archive = ZipFile(BytesIO(content))
        for name in archive.namelist():
            yield from layers(archive.read(name))
    for encoded in _BASE64.findall(content):
        with suppress(ValueError):
            yield from layers(base64.b64decode(encoded))


def planted_in(folder, words):
    """Each of the words that a file's name or content holds, with those files."""
    found = {}
    for path in filter(lambda path: path.is_file(), folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        text = b"\0".join([name.encode(), *layers(path.read_bytes())]).lower()
        for word in words if b"zq" in text else ():
            if word.encode() in text:
                found.setdefault(word, set()).add(name)
    return found
