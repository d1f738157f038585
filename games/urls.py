from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.urls import path, re_path
from django.views.generic import RedirectView

from games.models.game import ID_LENGTH
from games.views import account, backgammon, puzzles
from games.views.archive import archive
from games.views.downloads import game_pgn, match_mat, match_record, player_pgn
from games.views.fair_dice import check_record, fair_dice
from games.views.game import game_page
from games.views.home import home
from games.views.imports import import_games
from games.views.leaderboard import leaderboard
from games.views.match import match_news
from games.views.presence import way_back
from games.views.profile import profile
from games.views.report import report
from games.views.review import review
from games.views.seek import seek_page
from games.views.tournaments import urls as tournaments

GAME = rf"^games/(?P<game_id>[A-Za-z0-9]{{{ID_LENGTH}}})"
favicon = RedirectView.as_view(url=f"{settings.STATIC_URL}favicon.svg")

urlpatterns = [
    path("", home, name="home"),
    path("backgammon/", backgammon.lobby, name="backgammon"),
    path("backgammon/matches/", backgammon.live_matches, name="live_matches"),
    path("backgammon/link/", backgammon.linked_seek, name="linked_seek"),
    path("backgammon/fair-dice/", fair_dice, name="fair_dice"),
    path("backgammon/check/", check_record, name="check_record"),
    path("puzzles/", puzzles.chess_puzzle, name="chess_puzzle"),
    path("puzzles/backgammon/", puzzles.backgammon_puzzle, name="backgammon_puzzle"),
    path("puzzles/trainer/", puzzles.trainer, name="trainer"),
    path("games/", archive, name="archive"),
    path("games/own/", way_back, name="way_back"),
    path("games/import/", import_games, name="import_games"),
    re_path(rf"{GAME}\Z", game_page, name="game"),
    re_path(rf"{GAME}/events\Z", match_news, name="match_news"),
    re_path(rf"{GAME}/review\Z", review, name="review"),
    re_path(rf"{GAME}\.pgn\Z", game_pgn, name="game_pgn"),
    re_path(rf"{GAME}\.json\Z", match_record, name="match_record"),
    re_path(rf"{GAME}\.mat\Z", match_mat, name="match_mat"),
    re_path(rf"^play/(?P<seek_id>[A-Za-z0-9]{{{ID_LENGTH}}})\Z", seek_page, name="seek"),
    path("players/<str:name>", profile, name="profile"),
    # Not <name>.pgn, which may be someone else's name.
    path("players/<str:name>/games.pgn", player_pgn, name="player_pgn"),
    path("report/<int:user_id>/", report, name="report"),
    path("accounts/", account.account, name="account"),
    path("accounts/download/", account.download, name="download_own_data"),
    path("accounts/delete/", account.DeleteView.as_view(), name="delete_account"),
    path("accounts/deleted/", account.deleted, name="account_deleted"),
    path("leaderboard/", leaderboard, name="leaderboard"),
    *tournaments.urlpatterns,
    # Browsers ask for this on pages that name no icon, such as the admin's.
    path("favicon.ico", login_not_required(favicon)),
]
