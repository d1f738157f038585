from django.conf import settings
from django.urls import path, re_path
from django.views.generic import RedirectView

from games.models.game import ID_LENGTH
from games.views.archive import my_games
from games.views.game import game_page, game_pgn
from games.views.home import home
from games.views.profile import profile

GAME = rf"^games/(?P<game_id>[A-Za-z0-9]{{{ID_LENGTH}}})"

urlpatterns = [
    path("", home, name="home"),
    path("games/", my_games, name="my_games"),
    re_path(rf"{GAME}\Z", game_page, name="game"),
    re_path(rf"{GAME}\.pgn\Z", game_pgn, name="game_pgn"),
    path("players/<str:name>", profile, name="profile"),
    # Browsers ask for this on pages that name no icon, such as the admin's.
    path("favicon.ico", RedirectView.as_view(url=f"{settings.STATIC_URL}favicon.svg")),
]
