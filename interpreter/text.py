"""Bytes as people save them into clean text, and text into something safe to print."""

import re
import unicodedata

ODD_SPACES = re.compile("[\u00a0\u2007\u2009\u202f]")
INVISIBLE = re.compile("[\u200b\ufeff]")
MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<|&~$]|^>")
UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def encoding_of(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252. If it is none of them, decoding it as UTF-8 says where it goes wrong."""
    from charset_normalizer import from_bytes

    # Left to itself, it takes a short UTF-8 file such as "1,×2" for Windows-1252, or even for UTF-16.
    allowed = ["utf_16", "utf_16_le", "utf_16_be"] if b"\0" in data[:8] else ["utf_8", "cp1252"]
    matches = from_bytes(data, cp_isolation=allowed, threshold=100, preemptive_behaviour=False)
    return min((match.encoding for match in matches), key="utf_8".__ne__, default="utf_8")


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
