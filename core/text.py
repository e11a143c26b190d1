"""Turns bytes and pasted text into the plain text that the parsers expect."""

import codecs
import re

from core.errors import InputError

_SUIT_NAMES = {"spades": "♠", "hearts": "♥", "diamonds": "♦", "clubs": "♣"}
_SUIT_CODE = re.compile(r":(spades|hearts|diamonds|clubs):", re.IGNORECASE)
_LOOKALIKES = str.maketrans(
    {
        **dict.fromkeys("‐‑‒–—―−﹣－", "-"),
        **dict.fromkeys("\u00a0\u2009\u202f", " "),
        **dict.fromkeys("\ufe0e\ufe0f\ufeff\u200b\u200e\u200f\u2060"),
        **dict(zip("♤♡❤♢♧", "♠♥♥♦♣", strict=True)),
    }
)
_BRACKETED_LINK = re.compile(r"<(https?://[^\s<>]+)>")
_FENCE_LANGUAGE = re.compile(r"\A[a-z]{1,12}\n")


def tidy(text: str) -> str:
    """One spelling for each dash, space and suit symbol. Not for names, which stay as written."""
    return _SUIT_CODE.sub(lambda code: _SUIT_NAMES[code[1].lower()], text.translate(_LOOKALIKES)).strip()


def decode(raw: bytes) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252, with or without a byte-order mark."""
    encoding = _wide_encoding(raw)
    try:
        text = raw.decode(encoding or "utf-8-sig")
    except UnicodeDecodeError as error:
        if encoding:
            raise InputError("That file is damaged or is not text. Export it again.") from error
        text = _mostly_utf8(raw, error) or raw.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
    text = text.rstrip("\0\x1a")
    if "\0" in text:
        raise InputError("That file is not text. If it is an archive or a document, send the text inside it.")
    return text


def unwrap(text: str) -> str:
    """Pasted text with Unix line ends, less any code fence, spoiler bars or link brackets around it."""
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").strip()
    for _ in range(2):  # a spoiler may hold a fence
        if text.count("```") >= 2:
            text = "\n\n".join(_FENCE_LANGUAGE.sub("", block) for block in text.split("```")[1::2]).strip()
        for mark in ("||", "`"):
            if text.startswith(mark) and text.endswith(mark) and len(text) > 2 * len(mark):
                text = text[len(mark) : -len(mark)].strip()
    return _BRACKETED_LINK.sub(r"\1", text)


def _wide_encoding(raw: bytes) -> str | None:
    if raw.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    even, odd = raw[:400:2], raw[1:400:2]
    if odd.count(0) > len(odd) / 2 and not even.count(0):
        return "utf-16-le"
    if even.count(0) > len(even) / 2 and not odd.count(0):
        return "utf-16-be"
    return None


def _mostly_utf8(raw: bytes, error: UnicodeDecodeError) -> str:
    """UTF-8 that was cut inside its last character is still UTF-8."""
    text = raw.decode("utf-8-sig", "replace")
    return text if error.reason == "unexpected end of data" and not text[:-1].isascii() else ""
