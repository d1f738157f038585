from accounts.models.block import Block
from accounts.models.budget import Budget
from accounts.models.classroom import Classroom, Pupil
from accounts.models.first_admin import FirstAdminLink
from accounts.models.policy import Policy
from accounts.models.token import Token
from accounts.models.user import User

__all__ = ["Block", "Budget", "Classroom", "FirstAdminLink", "Policy", "Pupil", "Token", "User"]
