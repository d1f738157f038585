import pytest

from accounts.text_files import LEGACY, NotText, decode

WESTERN = [
    "Zoë Müller",
    "José García",
    "Hélène Lefèvre",
    "João Gonçalves",
    "Søren Kjær",
    "Niccolò Cantù",
    "Guðrún Þórðarson",
    "Seán O\u2019Brien",
    "Tomáš Novák",
]
OTHERS = [
    ("Jiří Dvořák", "windows-1250"),
    ("Gergő Szűcs", "windows-1250"),
    ("Małgorzata Dąbrowska", "windows-1250"),
    ("Иван Петров", "windows-1251"),
    ("Μαρία Νικολάου", "windows-1253"),
    ("Ayşe Y\u0131lmaz", "windows-1254"),
    ("Jānis Bērziņš", "windows-1257"),
    ("José Pérez", "macroman"),
    ("Jörg Schäfer", "cp850"),
]


def among_english(*names):
    lines = [f"{name},Stays for the chess club\r\n" for name in [*["Ann Smith"] * 20, *names]]
    return "Name,Notes\r\n" + "".join(lines)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_the_usual_encodings_need_not_be_named(encoding):
    for text in [*map(among_english, WESTERN), among_english(*WESTERN)]:
        assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(("name", "encoding"), OTHERS)
def test_another_is_refused_until_it_is_named(name, encoding):
    text = among_english(name)
    with pytest.raises(NotText, match="encoding"):
        decode(text.encode(encoding))
    assert encoding in LEGACY
    assert decode(text.encode(encoding), encoding) == text


def test_a_doubt_shows_both_readings_and_naming_either_settles_it():
    data = "Novák Dvořák".encode("cp1250")
    with pytest.raises(NotText, match="“Dvoøák” in Windows-1252 is “Dvořák” in Windows-1250"):
        decode(data)
    assert decode(data, "Windows-1252") == "Novák Dvoøák"


def test_files_joined_from_two_encodings_are_refused_at_the_odd_line():
    with pytest.raises(NotText, match="Line 3 is not UTF-8"):
        decode("José\nAnn\n".encode() + "Zoë".encode("cp1252"))


def test_an_accent_at_the_end_of_a_long_file_counts():
    text = "1. e4 e5 *\n" * 50_000 + "Zoë"
    assert decode(text.encode()) == decode(text.encode("cp1252")) == text
