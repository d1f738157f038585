from django.urls import path, re_path

from games.models.game import ID_LENGTH
from games.views.tournaments import creating, doing, files, listing, pages

EVENT = rf"^tournaments/(?P<tournament_id>[A-Za-z0-9]{{{ID_LENGTH}}})"

urlpatterns = [
    path("tournaments/", listing.tournaments, name="tournaments"),
    path("tournaments/new/", creating.new_tournament, name="new_tournament"),
    path("tournaments/import/", creating.import_tournament, name="import_tournament"),
    re_path(rf"{EVENT}\Z", pages.tournament_page, name="tournament"),
    re_path(rf"{EVENT}/news\Z", pages.tournament_news, name="tournament_news"),
    re_path(rf"{EVENT}/projector\Z", pages.projector, name="projector"),
    re_path(rf"{EVENT}/projector/news\Z", pages.projector_news, name="projector_news"),
    re_path(rf"{EVENT}/sheet\Z", pages.sheet, name="tournament_sheet"),
    re_path(rf"{EVENT}/settings\Z", creating.tournament_settings, name="tournament_settings"),
    re_path(rf"{EVENT}/do/(?P<action>[a-z_]+)\Z", doing.act, name="tournament_act"),
    re_path(rf"{EVENT}\.trf\Z", files.tournament_trf, name="tournament_trf"),
    re_path(rf"{EVENT}\.pgn\Z", files.tournament_pgn, name="tournament_pgn"),
]
