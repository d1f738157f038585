import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from pytest_django.asserts import assertContains, assertRedirects

from accounts import joining, moderation, throttles
from games.live import records
from games.models import Game, Rating, Seat, Tally
from games.views import imports
from tests.games.archive.files import BIG_NIGHT, imported
from tests.support.school import make_class, make_member, make_pupil

CZECH = '[White "Dvořák"] 1. e4 *'.encode("cp1250")
URL = "/games/import/"


@pytest.fixture
def importer(client, ann):
    client.force_login(ann)
    return client


def upload(client, data, **fields):
    return client.post(URL, {"file": SimpleUploadedFile("games.pgn", data), **fields})


def test_it_needs_an_account(client, db):
    assertRedirects(client.post(URL, {"text": BIG_NIGHT}), f"/accounts/login/?next={URL}")
    client.force_login(joining.create_guest("visitor", "127.0.0.1"))
    assertContains(client.post(URL, {"text": BIG_NIGHT}), "needs an account", status_code=403)


def test_someone_who_is_muted_cannot_publish_tags(importer, ann):
    moderation.mute(ann, reason="Rudeness")
    assertContains(importer.post(URL, {"text": BIG_NIGHT}), "Rudeness", status_code=403)
    assert not Game.objects.exists()


def test_importing_again_leads_to_the_games_that_are_there(importer):
    first, again = (importer.post(URL, {"text": BIG_NIGHT}).url for _time in range(2))
    assert first == again
    assertContains(importer.get(again), "You had imported this game before.")
    grown = importer.post(URL, {"text": BIG_NIGHT + "1. d4 *"}, follow=True)
    assertContains(grown, "Imported 1 game. 1 more was there already.")
    assert Game.objects.count() == 2


def test_a_pasted_game_opens_and_exports_as_it_came(importer):
    response = importer.post(URL, {"text": BIG_NIGHT})
    game = Game.objects.get()
    assertRedirects(response, f"/games/{game.pk}")
    assert importer.get(f"/games/{game.pk}.pgn").text == BIG_NIGHT
    assert (game.pool, f"{game.started_at:%F}") == ("blitz", "2019-03-07")


def test_a_name_in_a_file_is_credited_to_no_account(importer, ann, bob):
    importer.post(URL, {"text": BIG_NIGHT})
    game = Game.objects.get()
    assert (game.imported, game.imported_by, game.rated) == (True, ann, False)
    assert set(Seat.objects.values_list("name", "user")) == {("Ann", None), ("Bob", None)}
    assert (Tally.objects.count(), Rating.objects.count()) == (0, 0)
    assertContains(importer.get("/players/Ann"), "No games yet")


@pytest.mark.parametrize("encoding", ["utf-8", "windows-1252", "utf-16"])
def test_a_file_of_many_games_leads_to_a_list_of_them(importer, encoding):
    response = upload(importer, (BIG_NIGHT * 12).encode(encoding))
    assertContains(importer.get(response.url), "Imported 12 games.")
    assert [game.tags["Site"] for game in Game.objects.all()] == ["Zürich"] * 12


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ((BIG_NIGHT * 11 + "1. e5 *").encode(), "Game 12, line 122: 1. e5 is not legal."),
        (CZECH, "“Dvořák” in Windows-1250."),
        (b"e4" + b" " * imports.MAX_BYTES, "more than 1 MB. Split"),
        (b"1. e4 * " * 201, "more than 200 games"),
        (b"", "file is empty"),
        (b"<script>", "&#x27;&lt;script&gt;&#x27; is not PGN"),
    ],
    ids=["illegal", "encoding", "size", "count", "empty", "markup"],
)
def test_a_refused_file_imports_nothing(importer, data, message):
    response = upload(importer, data)
    assert message in " ".join(response.context["form"].errors.as_ul().split())
    assert not Game.objects.exists()


def test_a_chosen_encoding_is_believed(importer):
    upload(importer, CZECH, encoding="windows-1250")
    assert Game.objects.get().tags["White"] == "Dvořák"


def test_it_takes_text_or_a_file_but_not_both(importer):
    assertContains(importer.post(URL), "Either paste")
    assertContains(upload(importer, b"e4", text="d4"), "Either paste")


def test_imports_are_throttled(importer):
    burst = throttles.imports(0).burst
    for number in range(burst):
        importer.post(URL, {"text": f'[Round "{number}"] e4 *'})
    assertContains(importer.post(URL, {"text": "e4"}), "Too many attempts")
    assert Game.objects.count() == burst


@pytest.mark.parametrize(
    ("text", "plies"),
    [
        ('[Date "9999.12.31"] *', 0),
        ('[Date "0000.13.45"] ' + "Nf3 Nf6 Ng1 Ng8 " * 5 + "e4 0-1", 21),
        ("Nf3 Nf6 Ng1 Ng8 " * 2 + "1/2-1/2", 8),
        ('[Variant "Chess960"] [FEN "1k6/p7/8/8/8/8/P7/RK6 w Q - 0 1"] O-O-O *', 1),
        ('[FEN "7k/5Q2/6K1/8/8/8/8/8 b - - 0 60"] 1/2-1/2', 0),
    ],
)
def test_unusual_games_replay_whole(client, db, text, plies):
    (game,) = imported(text)
    assert records.load(game.pk).state.ply == plies
    assert game.started_at <= game.ended_at
    for url in (f"/games/{game.pk}", f"/games/{game.pk}.pgn", "/games/"):
        assert client.get(url).status_code == 200


def test_tags_carry_no_message_to_or_from_a_pupil_without_chat(client, db):
    teacher = make_member()
    quiet, chatty = make_class(teacher, open_to_site=True), make_class(chat=True, open_to_site=True)
    people = {
        "pupil": make_pupil(quiet),
        "classmate": make_pupil(quiet),
        "teacher": teacher,
        "staff": make_member(is_staff=True),
        "chatty": make_pupil(chatty),
        "member": make_member(),
        "nobody": None,  # a command, and a visitor
    }
    games = {who: imported('[White "Meet me"] e4 *', by=user)[0].pk for who, user in people.items()}
    public = set(people) - {"pupil", "classmate"}
    for reader, authors in {
        "nobody": public,
        "member": public,
        "chatty": public,
        "pupil": {"pupil", "teacher", "staff", "nobody"},
        "teacher": set(people),
        "staff": set(people),
    }.items():
        if people[reader]:
            client.force_login(people[reader])
        for path in ("/games/", "/games/?player=Meet"):
            page = client.get(path).text
            assert {who for who, pk in games.items() if pk in page} == authors, (reader, path)
        assert {
            who for who, pk in games.items() if client.get(f"/games/{pk}.pgn").text[0] == "["
        } == authors
