from django.utils.http import url_has_allowed_host_and_scheme


def is_own_path(url: str) -> bool:
    """Whether a way back stays on this site. `redirect` would take a bare word for a view."""
    return url.startswith("/") and url_has_allowed_host_and_scheme(url, allowed_hosts=None)
