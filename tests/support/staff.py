from django.contrib.auth.models import User
from django.test import Client

from bots.roles.accounts import set_role


def account(role, *bots, username=None):
    """Without bots, for all of them."""
    user = User(username=username or f"{role}{User.objects.count()}")
    set_role(user=user, role=role, bots=bots or None)
    return user


def signed_in(role, *bots):
    """A test client. Its `user` is the account."""
    client = Client()
    client.user = account(role, *bots)
    client.force_login(client.user)
    return client
