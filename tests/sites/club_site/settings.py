"""The Django site with one model of its own, whose records may be alike, so that a row sent twice shows."""

from django_site.settings import *  # noqa: F403

INSTALLED_APPS = [*INSTALLED_APPS, "club_site"]  # noqa: F405
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
