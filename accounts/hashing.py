"""Password hashing, bounded so that a crowd signing in cannot starve the games."""

from concurrent.futures import ThreadPoolExecutor

from django.contrib.auth.hashers import Argon2PasswordHasher

_pool = ThreadPoolExecutor(max_workers=2, thread_name_prefix="hashing")


class BoundedArgon2Hasher(Argon2PasswordHasher):
    # OWASP's recommended cost. Django's default takes 100 MB and eight threads for each hash.
    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        return _pool.submit(super().encode, password, salt).result()

    def verify(self, password: str, encoded: str) -> bool:
        return _pool.submit(super().verify, password, encoded).result()
