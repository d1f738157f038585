"""How accounts reach the live parts of the site without importing them."""

from django.dispatch import Signal

# Close a user's sockets and tell them why. Arguments: user, initiator (a name or None), reason.
kicked = Signal()

# Show a user's sockets a word from the moderators. Argument: note.
noted = Signal()

# Show every socket an announcement. Argument: text.
announced = Signal()

# Close the sockets that logged in a certain way. Arguments: user, sign_in (see accounts.sign_ins).
signed_out = Signal()

# A question: a receiver returns True if the guest is online or has a live game. Argument: guest.
guest_name_wanted = Signal()
