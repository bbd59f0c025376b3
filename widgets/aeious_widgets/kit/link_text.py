"""Text packed small enough to travel in a link, and a link as a QR code.

A parcel is `<kind><version>.<text, deflated, in URL-safe Base64>.<CRC-32 of all before it>`.
It ends in a letter or a digit, since chat programs leave a last "-" or "_" out of a link.
"""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

from markupsafe import Markup

from aeious import RulesError
from aeious_widgets.live.markup import Content, join, tag

VERSION = 1
MOST_BYTES = 1_000_000
"""Of the text, once unpacked."""
_THIS_COMPUTER = re.compile(
    r"https?://(127(\.\d+){3}|0\.0\.0\.0|\[::1\]|([\w.-]+\.)?localhost)(:\d+)?/"
)
MOST_IN_CHAT = 2_000
"""The characters that a chat program takes in one message."""
MOST_IN_QR_CODE = 2_953
"""The bytes that the largest QR code holds."""

_RAW = -zlib.MAX_WBITS  # no header or checksum of zlib's own
_START = re.compile(r"([a-z]+)([1-9][0-9]{0,5})\.")
_WHOLE = re.compile(r"([a-z0-9]+\.([\w-]*))\.([0-9a-f]{8})[.,;:!?)>]*", re.ASCII)
_UNFINISHED = re.compile(r"[a-z]*[0-9]*|[a-z0-9]+\.[\w-]*(\.[0-9a-f]{0,7})?", re.ASCII)
_DAMAGED = "This link is damaged. Ask for it again."
_TOO_LARGE = f"A link holds up to {MOST_BYTES / 10**6:g} MB of text, and this is more."


def pack(kind: str, text: str) -> str:
    """`kind` is a word in small letters, so that one thing is never opened as another."""
    if len(data := text.encode()) > MOST_BYTES:
        raise RulesError(_TOO_LARGE)
    packed = urlsafe_b64encode(zlib.compress(data, 9, _RAW)).decode().rstrip("=")
    body = f"{kind}{VERSION}.{packed}"
    return f"{body}.{_checksum(body)}"


def kind_of(parcel: str) -> str:
    """What a parcel says that it holds, or "" if it is too short to say."""
    start = _START.match("".join(parcel[:100].split()))
    return start[1] if start else ""


def unpack(kind: str, parcel: str) -> str:
    """The text, which is still a stranger's: check it as you would a file."""
    if len(parcel) > 2 * MOST_BYTES:
        raise RulesError(_TOO_LARGE)
    parcel = "".join(parcel.split())  # mail programs break long lines
    start, whole = _START.match(parcel), _WHOLE.fullmatch(parcel)
    if start and int(start[2]) > VERSION:
        raise RulesError("This link was made by a newer version of the book than this one.")
    if _UNFINISHED.fullmatch(parcel):
        raise RulesError("This link is cut off. Ask for the whole link.")
    if not start or not whole or whole[3] != _checksum(whole[1]):
        raise RulesError(_DAMAGED)
    if start[1] != kind:
        raise RulesError(f"This link holds no {kind}. It belongs to another page.")
    return _inflated(whole[2])


def _inflated(packed: str) -> str:
    inflater = zlib.decompressobj(_RAW)
    try:
        data = inflater.decompress(urlsafe_b64decode(f"{packed}=="), MOST_BYTES + 1)
        if len(data) <= MOST_BYTES and inflater.eof:
            return data.decode()
    except (ValueError, zlib.error):
        raise RulesError(_DAMAGED) from None
    raise RulesError(_TOO_LARGE if len(data) > MOST_BYTES else _DAMAGED)


def _checksum(body: str) -> str:
    return f"{zlib.crc32(body.encode()):08x}"


def qr_code(link: str, label: str) -> Markup:
    """Black on its own white margin in either theme, since not every camera reads the reverse."""
    if len(link.encode()) > MOST_IN_QR_CODE:
        return tag("p", "This is too much for a QR code. Send the link or the file.")
    import segno  # so that the browser fetches it only for a reader who wants a code

    # A parcel is as good as random, so trying all eight masks would only cost a phone seconds.
    code = segno.make_qr(link, error="L", mask=2, encoding="utf-8")
    drawing = code.svg_inline(dark="#000", light="#fff", omitsize=True, svgclass=None)
    squares = code.symbol_size()[0]
    return tag(
        "div",
        Markup(drawing),
        cls="qr-code",
        role="img",
        aria_label=label,
        style=f"--squares: {squares}",
    )


def link_to_share(link: str, what: str, file: Content = None) -> Markup:
    """The link, a button that copies it, the file and the QR code. `what` is "these rules"."""
    box = tag("input", type="text", value=link, readonly=True, aria_label=f"Link to {what}")
    copy = tag("button", f"Copy the link to {what}", type="button", data_copy=link)
    warning = None
    if len(link) > MOST_IN_CHAT:
        length = tag("strong", f"This link has {len(link):,} characters.")
        advice = f" Chat programs refuse more than {MOST_IN_CHAT:,}, so send the file there."
        warning = tag("p", length, advice, cls="link-warning")
    ways = tag("div", box, copy, file, cls="link-to-share")
    return join(_reach(link), warning, ways, qr_code(link, f"QR code for {what}"))


def _reach(link: str) -> Markup | None:
    """`scripts/sharing.js` says the same of a calculator's own link."""
    if not _THIS_COMPUTER.match(link):
        return None
    return tag(
        "p",
        tag("strong", "This link and its code open only on this computer."),
        " For phones, run ",
        tag("code", "aeious serve --host"),
        " and open the book at the address that it prints. Your table stays at this address, "
        "so take a backup with you.",
        cls="link-warning",
    )
