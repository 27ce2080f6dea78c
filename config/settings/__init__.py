"""Settings, one module a subject. To add plug-ins, import * from here in a module of your own."""

import django_stubs_ext

from .admin import *
from .agents import *
from .api import *
from .bots import *
from .core import *
from .environment import DATA_DIR as DATA_DIR
from .pipeline import *
from .services import *
from .staff import *
from .tickets import *
from .topics import *

django_stubs_ext.monkeypatch()
