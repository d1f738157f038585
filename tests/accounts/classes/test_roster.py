import csv
import io
import unicodedata
import zipfile
from random import Random

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.classes.roster import MAX_BYTES, MAX_NAMES, read
from accounts.models import Classroom
from games.admin.classes.rosters import RosterForm

TWO = ["Ann Smith", "Bob Lee"]
FIRST = ["Zoë", "José", "Sam", "Mary Jane", "Søren", "Anaïs", "Seán", "Li", "Jean-Luc", "Åsa"]
LAST = ["Müller", "O'Neil", "O\u2019Neil", "Lee", "de la Cruz", "Núñez", "Weiß", "Child", "Last"]
FAR = ["Łukasz", "Nguyễn", "Иван", "محمد", "美咲", "Ayşe", "प्रिया"]


def read_file(data):
    form = RosterForm(Classroom(), {}, {"file": SimpleUploadedFile("list.csv", data)})
    if not form.is_valid():
        raise ValidationError(form.errors.as_data())
    return form.roster


@pytest.mark.parametrize(
    "text",
    [
        "Ann Smith\nBob Lee",
        "\ufeff  Ann \xa0Smith \r\r\tBob Lee\u200b\r",
        "Ann Smith,,\n,,\nBob Lee,,",
        "1. Ann Smith\n2. Bob Lee",
        "•\tAnn Smith\n•\tBob Lee",
        "1;Ann Smith;2015-03-04\n2;Bob Lee;2015-01-02",
        "```csv\nName\nAnn Smith\nBob Lee\n```",
        "Class 7B\nAnn Smith\nBob Lee",
        "Chess club, autumn, 2026\nTeacher: Mrs Brown\n\nAnn Smith\n-----\nBob Lee\nTotal: 2",
        "Otters\nNAMES:\nAnn Smith\nBob Lee",
        "Pupils\nName\nAnn Smith\nBob Lee",
        "Pupils;\nFirst name;Last name\nAnn;Smith\nBob;Lee",
        "Class:,7B\nTeacher:,Mrs Brown\nPupil,Age\nAnn Smith,11\nBob Lee,12",
        "sep=;\nName;Notes\nAnn Smith;a, b, c\nBob Lee;",
        '"Name";"Notes"\n"Ann\nSmith";"one\ntwo"\n"Bob Lee";""',
        "No.,Full Name,Parent name,Username\n1,Ann Smith,Cy Smith,as\n2,Bob Lee,Di Lee,bl\n3,,,",
        "Student,Student Name\n1001a,Ann Smith\n1002b,Bob Lee",
        "Name,Role\nAnn Smith,Student\nBob Lee,Student",
        "Name,Class\nAnn Smith,7B\nName,Class\nBob Lee\n2 pupils,",
        "Surname\tForename(s)\nSmith\tAnn\nLee\tBob",
        "Pupil surname,Pupil's given name\nSmith,Ann\nLee,Bob",
        "Preferred name,legal_first_name,LastName\nAnnie,Ann,Smith\nBobby,Bob,Lee",
        "First, Last\nAnn, Smith\nBob, Lee",
        "Name,Surname\nAnn,Smith\nBob,Lee",
        "Name,Surname\nAnn Smith,Smith\nBob Lee,Lee",
        "Name,First name,Last name\nAnn Smith,Ann,Smith\n,Bob,Lee",
        "Name;Vorname\nSmith;Ann\nLee;Bob",
        "Nom;Prénom\nSmith;Ann\nLee;Bob",
        "| Name | Age |\n|---|---|\n| Ann Smith | 11 |\n| Bob Lee | 12 |",
    ],
)
def test_the_same_two_children_however_they_are_listed(text):
    assert read(text).names == TWO


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ('Name,Class\n"Smith, Ann",7B', ["Smith, Ann"]),
        ("Name\nSmith, Ann\nLee, Bob", ["Smith, Ann", "Lee, Bob"]),
        ("Smith, Ann\nChild, Julia\nLee, Bob", ["Smith, Ann", "Child, Julia", "Lee, Bob"]),
        ("Name;Class\nSmith, Ann;7B", ["Smith, Ann"]),
        ("Name\nAnn\nLee,Bob\nCy; Jr\nDi|Do", ["Ann", "Lee,Bob", "Cy; Jr", "Di|Do"]),
        ("Sam Lee\nSam Lee", ["Sam Lee", "Sam Lee"]),
        ("Pupil 1\nPupil 2", ["Pupil 1", "Pupil 2"]),
        ("Ann\n\nBob\nCy", ["Ann", "Bob", "Cy"]),
        ("Count Basie\nAnn", ["Count Basie", "Ann"]),
        ("Ann\nCount Basie", ["Ann", "Count Basie"]),
        ("First name,Last name\nSuharto,\nThomas,Thomas", ["Suharto", "Thomas Thomas"]),
        ('Robert "Bob" Lee\n<b>Ann</b>\n=1+1', ['Robert "Bob" Lee', "<b>Ann</b>", "=1+1"]),
        ("Zoe\u0308", ["Zoë"]),
    ],
)
def test_names_are_kept_as_written(text, names):
    assert read(text).names == names


@pytest.mark.parametrize(
    ("text", "class_name"),
    [
        ("Otters\nAnn Smith\nBob Lee", "otters"),
        ("Sea Otters;\nAnn Smith;\nBob Lee;", "Year 4 Sea Otters"),
        ("Hill School\nOtters\nAutumn 2026\nAnn Smith\nBob Lee", "Otters"),
        ("Class 5B\nAnn Smith\nBob Lee", ""),
        ("Mrs Brown's Otters\nAnn Smith\nBob Lee", ""),
        ("Y5 Blue\nAnn Smith\nBob Lee", ""),
        ("Otters\n\nAnn Smith\nBob Lee", ""),
        ("Otters,\n------,\nAnn Smith,\nBob Lee,", ""),
        ("Sea Otters\n1. Ann Smith\n2. Bob Lee", ""),
        ("Sea Otters;\n1;Ann Smith\n2;Bob Lee", ""),
    ],
)
def test_a_title_needs_no_heading_beneath_it(text, class_name):
    assert read(text, class_name).names == TWO


@pytest.mark.parametrize(
    ("text", "doubted"),
    [
        ("Suharto\nAnn Smith\nBob Lee", True),
        ("Cy Jones\n\nAnn Smith\nBob Lee", True),
        ("Cy\n\nAnn\nBob", True),
        ("Cy\nAnn\nBob", False),
        ("Suharto\n\nAnn Smith\n\nBob Lee", True),
        ("Holly Lee\nHolly\nBob Lee", False),
        ("Sam Lee 1\nSam Lee 2\nBob Lee", False),
        ("=1+1\nAnn\nBob", False),
        ("Holly", False),
    ],
)
def test_a_child_on_the_first_line_is_kept(text, doubted):
    roster = read(text, "Holly")
    assert roster.names == [line for line in text.splitlines() if line]
    assert ["If it is a title" in note for note in roster.notes] == [True] * doubted


def test_whatever_is_left_out_is_named():
    roster = read("Class 7B\n\nName,Age\nAnn,11\n,12\nTotal,1")
    assert roster.names == ["Ann"]
    assert [note.partition(", is")[0] for note in roster.notes] == [
        "Line 1, “Class 7B”",
        "Line 5, “12”",
        "Line 6, “Total, 1”",
    ]


def workbook():
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
    return data.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\r\n", "no names"),
        (b"Name,Class\r\n,\r\n", "no names"),
        (workbook(), "workbook"),
        (b"%PDF-1.7\n1 0 obj", "PDF"),
        (b"{\\rtf1\\ansi Ann Smith}", "not plain text"),
        (b"<html><table><tr><td>Ann", "not plain text"),
        (b"Ann,Smith\nBob,Lee", "Line 1, .*no heading says"),
        (b"Ann,Smith\nJulia,Child\nBob,Lee", "no heading says"),
        (b"Ann Smith;Student\nBob Lee;Student", "no heading says"),
        (b"Name\nAnn;7B\nBob;7B\nCy", "no heading says"),
        (b"Ann, Bob, Cy", "no heading says"),
        (b"Name,Name\nAnn,Bob", "two columns of names"),
        (b"Surname,Known as\nSmith,Ann", "no first names"),
        (b"First name,Last name\n,Smith\n,Lee", "Line 1, .*no first names"),
        (b"Email\nann@example.org\nbob@example.org", "Line 2, .*e-mail address"),
        (b"Ann Smith <ann@example.org>\nBob Lee <bob@example.org>", "Line 1, .*e-mail address"),
        (b"Name,Class\nSmith, Ann,7B", "Line 2, .*more columns"),
        (b'Name,Class\nAnn,"7B\nBob,7B', "Line 2 has a quotation mark"),
        (b"Name\n#REF!", "Line 2, .*damaged"),
        ("Ann\nJosÃ©".encode(), "Line 2, .*damaged"),
        ("Ann\nZo\ufffd".encode(), "damaged"),
        ("Dvořák".encode("cp1250"), "“Dvořák” in Windows-1250.* with its encoding"),
        (b"a" * 121, "over 120 characters"),
        (b"Ann\n" * (MAX_NAMES + 1), "more than 500 names"),
        (b"\n" * MAX_BYTES + b"Ann", "larger than 500 KB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(ValidationError, match=cause):
        read_file(data)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_one_name_is_enough_to_be_decoded(encoding):
    for name in FIRST[:-3] + LAST[:-2] + (FAR if encoding in ("utf-8", "utf-16") else []):
        for text in (name, f"{name}\r\n") if encoding != "utf-16-le" else (f"Name\r\n{name}\r\n",):
            assert read_file(text.encode(encoding)).names == [name]


def saved(random, children, encoding):
    """As some spreadsheet might save them."""
    heading, rows = random.choice(
        [
            (["Name"], [[f"{first} {last}"] for first, last in children]),
            (["Full name"], [[f"{first} {last}"] for first, last in children]),
            (["First Name", "Last Name"], [list(child) for child in children]),
            (["Forename", "SURNAME"], [list(child) for child in children]),
        ]
    )
    for extra in random.sample(["Class", "Notes", "Parent's name", ""], random.randrange(4)):
        heading.append(extra)
        for row in rows:
            row.append(extra and random.choice(["7B", "", 'a, b; "c"', "one\ntwo", "Student"]))
    order = random.sample(range(len(heading)), len(heading))
    rows = [[row[at] for at in order] for row in [heading, *rows]]
    if random.random() < 0.5:
        title = random.choice(["Otters", "Class 7B, autumn; 2026", "Pupils"])
        rows.insert(0, [title] + [""] * random.choice([0, len(order) - 1]))
    for _ in range(random.randrange(3)):
        rows.insert(random.randrange(len(rows) + 1), [""] * random.choice([0, len(order)]))
    delimiter, ending = random.choice(",;\t"), random.choice(["\n", "\r\n", "\r"])
    text = io.StringIO(newline=ending)
    if random.random() < 0.2:
        text.write(f"sep={delimiter}\n")
    quoting = random.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    csv.writer(text, delimiter=delimiter, quoting=quoting, lineterminator="\n").writerows(rows)
    form = "NFC" if encoding == "cp1252" else random.choice(["NFC", "NFD"])
    return unicodedata.normalize(form, text.getvalue()).encode(encoding)


def test_any_saved_list_gives_its_names():
    random = Random(1)
    for _ in range(600):
        encoding = random.choice(["cp1252", "utf-8", "utf-8-sig", "utf-16"])
        firsts = FIRST if encoding == "cp1252" else FIRST + FAR
        children = [
            (random.choice(firsts), random.choice(LAST)) for _ in range(random.choice([1, 2, 30]))
        ]
        data = saved(random, children, encoding)
        assert read_file(data).names == [" ".join(child) for child in children], data


def test_any_bytes_give_storable_names_or_a_refusal():
    random = Random(2)
    outcomes = set()
    for _ in range(600):
        data = bytearray(saved(random, [("Zoë", "Lee")] * 3, random.choice(["utf-8", "utf-16"])))
        for _ in range(random.randrange(1, 4)):
            data[random.randrange(len(data))] = random.choice([*b'",;\n\0', random.randrange(256)])
        try:
            names = read_file(bytes(data)).names
        except ValidationError as error:
            assert error.messages[0]  # noqa: PT017 - either outcome is right
            outcomes.add("refused")
        else:
            assert all(name.encode() and name == name.strip() for name in names)
            assert not set("".join(names)) & set("\0\n\t")
            outcomes.add("read")
    assert outcomes == {"read", "refused"}
