"""Bytes as people save them into clean text, and text into something safe to print."""

import codecs
import re
import unicodedata

MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
ODD_SPACES = re.compile("[\u00a0\u2007\u2009\u202f]")
INVISIBLE = re.compile("[\u200b\ufeff]")
MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<|&~$]|^>")
UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def encoding_of(data: bytes) -> str:
    for mark, encoding in MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:400]
    if head.count(0) > len(head) // 4:
        return "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def decode(data: bytes) -> str:
    return tidy(data.decode(encoding_of(data)))


def tidy(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
    return unicodedata.normalize("NFC", ODD_SPACES.sub(" ", INVISIBLE.sub("", text)))


def printable(text: str) -> str:
    """Text with nothing left in it that a terminal would obey."""
    return UNPRINTABLE.sub("\ufffd", text.replace("\t", " "))


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return max(int(wcswidth(printable(text))), 0)


def markdown_text(text: str) -> str:
    text = MARKDOWN_SIGNS.sub(lambda sign: "\\" + sign[0], " ".join(printable(text).split()))
    return re.sub(r"^([0-9]+(?=[.)])|)([-+#.)]+(?: |$))", r"\1\\\2", text)
