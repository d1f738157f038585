"""How accounts reach the live parts of the site without importing them."""

from django.dispatch import Signal

# Close a user's sockets and tell them why. Arguments: user, initiator (a name or None), reason.
kicked = Signal()

# Show a user's sockets a word from the moderators. Argument: note.
noted = Signal()

# Show every socket an announcement. Argument: announcement.
announced = Signal()

# Close the sockets that logged in a certain way. Arguments: user, sign_in (see accounts.sign_ins).
signed_out = Signal()

# These users' names, rights or blocks have changed. Argument: user_ids.
user_changed = Signal()

# The site's policy or a class has changed. No arguments.
policy_changed = Signal()

# A question: a receiver returns True if the guest is online or has a live game. Argument: guest.
guest_name_wanted = Signal()
