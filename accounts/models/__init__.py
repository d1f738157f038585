from accounts.models.budget import Budget
from accounts.models.first_admin import FirstAdminLink
from accounts.models.token import Token
from accounts.models.user import User

__all__ = ["Budget", "FirstAdminLink", "Token", "User"]
