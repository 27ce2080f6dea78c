from django.contrib.auth.hashers import PBKDF2PasswordHasher


class QuickHasher(PBKDF2PasswordHasher):
    """It reads the product's hashes, and the product reads its own."""

    iterations = 1

    def must_update(self, encoded):
        return False
