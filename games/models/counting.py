from typing import Any

from django.db.models import Func, IntegerField, QuerySet, Subquery


def count_of(rows: QuerySet[Any]) -> Subquery:
    """For an annotation. A join would count for every row, to show one page of them."""
    return Subquery(rows.values(count=Func(template="COUNT(*)", output_field=IntegerField())))
