class Refused(Exception):
    """What a person asked for was not done, and nothing was changed. Its text tells them why."""
