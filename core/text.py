"""Turns bytes and pasted text into the plain text that the parsers expect."""

import codecs
import re

from core.errors import InputError

_SUIT_NAMES = {"spade": "♠", "heart": "♥", "diamond": "♦", "club": "♣"}
_SUIT_CODE = re.compile(r":(spade|heart|diamond|club)(?:s|_suit)?:", re.IGNORECASE | re.ASCII)
_LOOKALIKES = str.maketrans(
    {
        **{chr(0xFEE0 + code): chr(code) for code in range(ord("!"), ord("~") + 1)},  # full-width ASCII
        **dict.fromkeys("‐‑‒–—―−﹣﹘－⁃⁻˗⸺⸻➖", "-"),
        **dict.fromkeys(["\u00a0", *map(chr, range(0x2000, 0x200B)), "\u202f", "\u205f", "\u3000"], " "),
        **dict.fromkeys("\u00ad\ufe0e\ufe0f\ufeff\u200b\u2060"),  # invisible
        **dict.fromkeys("\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"),  # direction
        **dict(zip("♤♡❤♢♧➕", "♠♥♥♦♣+", strict=True)),
    }
)
_BRACKETED_LINK = re.compile(r"<(https?://[^\s<>]+)>")
_FENCE_LANGUAGE = re.compile(r"\A[a-z]{1,12}\n")


def tidy(text: str) -> str:
    """One spelling for each dash, space and suit symbol. Not for names, which stay as written."""
    return _SUIT_CODE.sub(lambda code: _SUIT_NAMES[code[1].lower()], text.translate(_LOOKALIKES)).strip()


def decode(raw: bytes) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252, with or without a byte-order mark."""
    if encoding := _wide_encoding(raw):
        try:  # incrementally, so that a file cut inside its last character is read up to there
            text = codecs.getincrementaldecoder(encoding)().decode(raw)
        except UnicodeError as error:
            raise InputError("That file is damaged or is not text. Export it again.") from error
    else:
        text = _narrow_text(raw.removeprefix(codecs.BOM_UTF8))
    text = text.rstrip("\0\x1a")
    if "\0" in text:
        raise InputError("That file is not text. If it is an archive or a document, send the text inside it.")
    return text


def unwrap(text: str, keep_outside: bool = False) -> str:
    """Pasted text with Unix line ends, less any code fence, spoiler bars or link brackets around it.

    What stands outside a fence is dropped as chat, unless it is to be kept.
    """
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").strip()
    for _ in range(2):  # a spoiler may hold a fence
        if text.count("```") >= 2:
            parts = text.split("```")
            parts[1::2] = (_FENCE_LANGUAGE.sub("", block) for block in parts[1::2])
            text = "\n\n".join(parts if keep_outside else parts[1::2]).strip()
        for mark in ("||", "`"):
            if text.startswith(mark) and text.endswith(mark) and len(text) > 2 * len(mark):
                text = text[len(mark) : -len(mark)].strip()
    return _BRACKETED_LINK.sub(r"\1", text)


def _wide_encoding(raw: bytes) -> str | None:
    if raw.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    for encoding, width in (("utf-32-le", 4), ("utf-32-be", 4), ("utf-16-le", 2), ("utf-16-be", 2)):
        opening = raw[: 200 * width].decode(encoding, "replace")
        if 2 * sum("\t" <= char <= "~" for char in opening) > len(opening):
            return encoding
    return None


def _narrow_text(raw: bytes) -> str:
    """UTF-8 with a few damaged characters is still UTF-8. Other text seldom passes for it at all."""
    text = raw.decode("utf-8", "replace")
    damaged = text.count("\ufffd") - raw.count("\ufffd".encode())
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    return text if 2 * damaged <= beyond_ascii else raw.decode("cp1252", "replace")
