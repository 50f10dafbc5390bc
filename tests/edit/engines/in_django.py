"""Prints each of the given templates that Django compiles."""

import sys
from pathlib import Path

import django
from django.conf import settings
from django.template import Template, TemplateSyntaxError

APPS = ["admin.apps.SimpleAdminConfig", "auth", "contenttypes", "humanize"]
settings.configure(
    INSTALLED_APPS=[f"django.contrib.{app}" for app in APPS],
    TEMPLATES=[{"BACKEND": "django.template.backends.django.DjangoTemplates"}],
)
django.setup()
for path in sys.argv[1:]:
    try:
        Template(Path(path).read_text(encoding="utf-8"))
    except TemplateSyntaxError:
        continue
    print(path)
