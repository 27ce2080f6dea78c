UNFOLD = {"SITE_TITLE": "groupdesk", "SITE_HEADER": "groupdesk", "SITE_URL": None}
