"""Keeping a site's data: backups, restores, and the way from one version to the next."""
