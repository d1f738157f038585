"""What the admin's forms post."""

USERS = "/admin/accounts/user/"
GAMES = "/admin/games/game/"
INVITES = "/admin/games/invite/"
REPORTS = "/admin/games/report/"
CHAT = "/admin/games/chatline/"
LOG = "/admin/accounts/deed/"
ANNOUNCEMENTS = "/admin/accounts/announcement/"
POLICY = "/admin/accounts/policy/"
GROUPS = "/admin/auth/group/"


def action(name, *ids, **answers):
    """An action, with its question already answered."""
    return {"action": name, "_selected_action": list(ids), "answered": "yes", **answers}


def user_form(name, **fields):
    return {"username": name, "tokens-TOTAL_FORMS": 0, "tokens-INITIAL_FORMS": 0, **fields}


def passwords(password):
    return {"password1": password, "password2": password}
