"""The text in a file that somebody saved: a class list, a tournament report or games."""

import re
from itertools import islice

import chardet
from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

WESTERN = "Windows-1252"
# Only one is 8-bit, since names are too little text to choose among those with any safety.
UNASKED = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", WESTERN)
LEGACY = {
    "windows-1252": _("Windows-1252 or Latin-1 (Western European)"),
    "windows-1250": _("Windows-1250 (Central European)"),
    "windows-1251": _("Windows-1251 (Cyrillic)"),
    "windows-1253": _("Windows-1253 (Greek)"),
    "windows-1254": _("Windows-1254 (Turkish)"),
    "windows-1255": _("Windows-1255 (Hebrew)"),
    "windows-1256": _("Windows-1256 (Arabic)"),
    "windows-1257": _("Windows-1257 (Baltic)"),
    "macroman": _("MacRoman (Excel on a Mac)"),
    "cp850": _("cp850 (MS-DOS)"),
    "cp932": _("cp932 (Japanese)"),
    "cp949": _("cp949 (Korean)"),
    "gb18030": _("GB18030 (Chinese)"),
}
DOUBTED_AT_ODDS = 3  # for another encoding, against Windows-1252
WORDS_WEIGHED = 1000

_ACCENTED_WORD = re.compile(rb"(?<![A-Za-z])[A-Za-z]*+[\x80-\xff][A-Za-z\x80-\xff]*")


class NotText(Exception):
    """Follow the message with how to name an encoding."""


def decode(data: bytes, encoding: str | None = None) -> str:
    """Raises NotText, or LookupError if there is no such encoding."""
    found = (
        encoding
        or chardet.detect(
            data, max_bytes=len(data) + 1, include_encodings=UNASKED, no_match_encoding=None
        )["encoding"]
    )
    if found is None:
        raise NotText(
            _(
                "This is not plain text in UTF-8, UTF-16 or Windows-1252. It may be a workbook "
                "(.xlsx), a document, a PDF or a compressed file, or text in another encoding."
            )
        )
    if found == WESTERN and not encoding:
        _refuse_if_in_doubt(data)
    try:
        text = data.decode(found)
        text.encode()  # some codecs give halves of characters, which cannot be stored
    except UnicodeDecodeError as error:
        where = {"line": data.count(b"\n", 0, error.start) + 1, "encoding": found.upper()}
        raise NotText(_("Line %(line)d is not %(encoding)s text.") % where) from None
    except UnicodeError:
        raise NotText(_("This is not %s text.") % found.upper()) from None
    return text


def _refuse_if_in_doubt(data: bytes) -> None:
    """Nearly any bytes are Windows-1252, so it would store Dvořák as Dvoøák."""
    if not data.decode(errors="ignore").isascii():
        decode(data, "utf-8")  # two files were joined, and this names the odd line
    # Only these words, or English headings and moves would outweigh the names.
    words = {word[0]: None for word in islice(_ACCENTED_WORD.finditer(data), WORDS_WEIGHED)}
    sample = b" %s " % b" ".join(words)
    guesses = chardet.detect_all(sample, ignore_threshold=True, include_encodings=LEGACY)
    likely = [
        guess["encoding"] or WESTERN
        for guess in guesses
        if guess["confidence"] * DOUBTED_AT_ODDS >= guesses[0]["confidence"]
    ]
    if sample.decode(WESTERN) not in (sample.decode(each, "replace") for each in likely):
        rival = likely[0]
        word = max(words, key=lambda word: word.decode(WESTERN) != word.decode(rival, "replace"))
        raise NotText(
            _(
                "The file does not say its encoding, and that changes the names: “%(western)s” in "
                "Windows-1252 is “%(other)s” in %(encoding)s."
            )
            % {
                "western": word[:40].decode(WESTERN),
                "other": word[:40].decode(rival, "replace"),
                "encoding": rival,
            }
        )


class TextFileForm(forms.Form):
    """Gives `content`, from the field `file` or, if the form has one, from the field `text`."""

    max_bytes: int
    too_large: StrOrPromise
    one_or_other: StrOrPromise

    field_order = ["text", "file"]
    encoding = forms.ChoiceField(
        label=_("The file's encoding"),
        required=False,
        choices={"": _("Automatic"), "utf-8": "UTF-8", "utf-16": "UTF-16", **LEGACY},
    )

    def clean(self) -> None:
        if self.errors:
            return
        text, file = self.cleaned_data.get("text", ""), self.cleaned_data["file"]
        if bool(text.strip()) == bool(file):
            raise ValidationError(self.one_or_other)
        if (file.size if file else len(text.encode())) > self.max_bytes:
            raise ValidationError(self.too_large)
        try:
            self.content = decode(file.read(), self.cleaned_data["encoding"]) if file else text
        except NotText as cause:
            advice = _("Save it as UTF-8 text, or choose it again with its encoding.")
            raise ValidationError(f"{cause} {advice}") from None
