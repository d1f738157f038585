"""Paging and filtering that stay quick in long lists."""

from typing import Any

from django.contrib import admin
from django.core.paginator import Page, Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


class KeysFirstPaginator(Paginator[Any]):
    """Finds a page's keys, and reads only those rows whole.

    Otherwise the database works out the joins and subqueries of every row that it sorts or skips.
    """

    object_list: QuerySet[Any]

    def page(self, number: int | str) -> Page[Any]:
        page: Any = super().page(number)
        page.object_list = self.object_list.filter(pk__in=page.object_list.values("pk"))
        return page  # type: ignore[no-any-return]


class EitherFilter(admin.SimpleListFilter):
    """Rows that meet a condition, or the rest."""

    condition: Q
    values = "1", "0"
    labels: tuple[StrOrPromise, StrOrPromise] = _("Yes"), _("No")

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return list(zip(self.values, self.labels, strict=True))

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        wanted = dict(zip(self.values, (self.condition, ~self.condition), strict=True))
        return queryset.filter(wanted.get(self.value() or "", Q()))

    def get_facet_queryset(self, changelist: Any) -> dict[str, int]:
        """For "Show counts". Django's would look each row up in a list of each choice's rows."""
        listed = changelist.result_count
        if self.value() in self.values:  # the list itself is then one of the two sides
            total = changelist.get_queryset(self.request, self.expected_parameters()).count()
            met = listed if self.value() == self.values[0] else total - listed
        else:
            total, met = listed, changelist.queryset.filter(self.condition).count()
        return {"0__c": met, "1__c": total - met}
