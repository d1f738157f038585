"""How the site connects to PostgreSQL."""

from tests.support.server import Server

ASK_THRICE = """
from django.db import connection
for _time in range(3):  # more than the pool starts with, so that one is lent again
    with connection.cursor() as cursor:
        cursor.execute("SHOW jit")
        print(*cursor.fetchone(), repr(connection.connection.info.options))
    connection.close()
"""


def test_jit_is_off_with_no_start_up_option_for_pgbouncer_to_refuse(tmp_path, new_database):
    site = Server(tmp_path, DATABASE_URL=new_database())
    assert site.succeed("shell", "--no-imports", "-c", ASK_THRICE) == "off ''\n" * 3
