import pytest

from accounts import joining, keys
from accounts.models import Token, User
from tests.support.school import make_class, make_member, make_pupil


class Cast:
    """One person in each role, and their sockets."""

    def __init__(self, site):
        self.site = site

    def make(self):
        teacher, other_teacher = make_member(), make_member()
        self.classroom, other_class = make_class(teacher), make_class(other_teacher)
        self.users = {
            "pupil": make_pupil(self.classroom),
            "classmate": make_pupil(self.classroom),
            "teacher": teacher,
            "staff": make_member(is_staff=True),
            "other pupil": make_pupil(other_class),
            "other teacher": other_teacher,
            "open pupil": make_pupil(make_class(open_to_site=True)),
            "member": make_member(),
            "other member": make_member(),
            "guest": joining.create_guest("Gus", "127.0.0.1"),
        }
        self.tokens = {role: Token.issue(user, "test")[1] for role, user in self.users.items()}
        self.keys = {role: keys.for_browser(user) for role, user in self.users.items()}

    async def chess(self, *roles, **options):
        return [await self.site.extended(token=self.tokens[role], **options) for role in roles]

    async def gammon(self, *roles):
        return [await self.site.gammon_player(self.keys[role]) for role in roles]

    def roles_of(self, names):
        by_name = {user.name: role for role, user in self.users.items()}
        return {by_name.get(name, name) for name in names}

    async def change(self, job, *args, **kwargs):
        """Returns once this worker's sockets have caught up with the change."""
        worker = self.site.worker
        result = await worker.writer.run(job, *args, **kwargs)
        await worker.poll_news()
        while await worker.warden.renew_permits():
            pass
        return result

    async def block(self, blocker, blocked):
        return await self.change(self.users[blocker].blocks.create, blocked=self.users[blocked])

    async def switch_class(self, **switches):
        vars(self.classroom).update(switches)
        await self.change(self.classroom.save)

    async def fresh(self, role):
        return await self.change(User.objects.get, pk=self.users[role].pk)


@pytest.fixture
async def cast(site):
    cast = Cast(site)
    await site.database(cast.make)
    return cast
