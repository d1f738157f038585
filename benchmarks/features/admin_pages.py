"""Finds an admin site's pages, by following the links on its lists."""

import html
import re

from django.contrib.admin import AdminSite
from django.test import Client
from django.urls import reverse

# Their values differ with the size of the site, so each is timed at its last value only.
NUMBERED = r"(?<=[?&]p=)\d+|(?<=\?class=)\d+|(?<=/)\w+(?=/change/)"
FILTER = r"\?(?![op]=|_facets)"


def pages_of(site: AdminSite, client: Client) -> dict[str, str]:
    """By name: every list, its sorts, filters, counts, last page and searches, and a row."""
    paths = []
    for model in site._registry:
        path = reverse(f"{site.name}:{model._meta.app_label}_{model._meta.model_name}_changelist")
        page = html.unescape(client.get(path).text)
        # "Show all" is offered only for short lists, so not at every size.
        queries = re.findall(r'href="(\?(?!all=)[^"]+)"', page)
        queries += [query.replace("o=", "o=-") for query in queries if re.match(r"\?o=\d", query)]
        queries += [f"{query}&_facets=True" for query in queries if re.match(FILTER, query)]
        paths += [path + query for query in ("", "?q=user12", "?q=user", *queries)]
        paths += re.findall(rf'href="({path}\w+/change/)"', page)
    return {re.sub(NUMBERED, "N", path): path for path in paths}
