from django import template

from accounts import access
from accounts.models import User

register = template.Library()
register.filter(access.may_browse)


@register.filter
def has_blocked(user: User, person: User) -> bool:
    return user.blocks.filter(blocked=person).exists()
