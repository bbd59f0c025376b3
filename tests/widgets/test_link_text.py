"""A parcel opens whole or not at all."""

import random
import re
import zlib
from base64 import urlsafe_b64encode

import pytest

from aeious import RulesError
from aeious_widgets.kit.link_text import MOST_BYTES, MOST_IN_QR_CODE, pack, qr_code, unpack

TEXT = 'title = "Zoë’s 🎲 <table> & co"\n'
PARCEL = pack("rules", TEXT)


def sealed(data):
    body = "rules1." + urlsafe_b64encode(data).decode().rstrip("=")
    return f"{body}.{zlib.crc32(body.encode()):08x}"


def test_any_text_comes_back_and_needs_no_escaping_in_a_link():
    chance = random.Random(1)
    for size in range(60):
        text = "".join(chr(chance.randrange(0xD000)) for _ in range(size))
        assert re.fullmatch(r"[\w.-]+[0-9a-f]", parcel := pack("sheet", text), re.ASCII)
        assert unpack("sheet", parcel) == text


@pytest.mark.parametrize("sent", [f"{PARCEL}).", f" {PARCEL[:20]}\r\n{PARCEL[20:]} "])
def test_what_mail_and_chat_add_is_harmless(sent):
    assert unpack("rules", sent) == TEXT


def test_a_cut_anywhere_is_called_a_cut():
    for length in range(len(PARCEL)):
        with pytest.raises(RulesError, match="cut off"):
            unpack("rules", PARCEL[:length])


def test_no_wrong_character_gets_through():
    for place, right in enumerate(PARCEL):
        for wrong in set("aZ0-é%") - {right}:
            with pytest.raises(RulesError, match=r"damaged|cut off|newer"):
                unpack("rules", PARCEL[:place] + wrong + PARCEL[place + 1 :])


@pytest.mark.parametrize(
    ("parcel", "cause"),
    [
        ("rules2.any shape~at all", "newer version"),
        (pack("sheet", TEXT), "holds no rules"),
        (sealed(b"\xff not deflated"), "damaged"),
        (sealed(zlib.compress(b"\xff\xfe", wbits=-15)), "damaged"),
        (sealed(zlib.compress(TEXT.encode(), wbits=-15)[:-3]), "damaged"),
        (sealed(zlib.compress(bytes(MOST_BYTES + 1), wbits=-15)), "up to 1 MB"),
    ],
    ids=["newer", "other kind", "not deflated", "not text", "unfinished", "too large"],
)
def test_a_refusal_names_its_cause(parcel, cause):
    with pytest.raises(RulesError, match=cause):
        unpack("rules", parcel)


def test_whatever_packs_unpacks():
    assert len(unpack("rules", pack("rules", "x" * MOST_BYTES))) == MOST_BYTES
    with pytest.raises(RulesError, match="up to 1 MB"):
        pack("rules", "x" * (MOST_BYTES + 1))


def test_a_qr_code_has_its_own_white_ground_and_says_when_it_is_full():
    assert 'fill="#fff"' in qr_code("x" * MOST_IN_QR_CODE, "A code")
    assert "Send the link or the file" in qr_code("x" * (MOST_IN_QR_CODE + 1), "A code")
