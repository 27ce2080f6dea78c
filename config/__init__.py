import os
import sys

from config.moved import OldModules

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
sys.meta_path.insert(0, OldModules())
