from accounts.models.block import Block
from accounts.models.budget import Budget
from accounts.models.classroom import Classroom, Pupil
from accounts.models.deed import Deed
from accounts.models.erasure import Erasure
from accounts.models.first_admin import FirstAdminLink
from accounts.models.key import Key
from accounts.models.mail import Letter, Link, Subscription
from accounts.models.policy import Policy
from accounts.models.sanctions import AddressBan, Announcement, LastAddress, Note
from accounts.models.token import Token
from accounts.models.user import User

__all__ = [
    "AddressBan",
    "Announcement",
    "Block",
    "Budget",
    "Classroom",
    "Deed",
    "Erasure",
    "FirstAdminLink",
    "Key",
    "LastAddress",
    "Letter",
    "Link",
    "Note",
    "Policy",
    "Pupil",
    "Subscription",
    "Token",
    "User",
]
