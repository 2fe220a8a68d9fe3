import os
from typing import cast

from asgiref.typing import ASGI3Application
from django.core.asgi import get_asgi_application

from scoring.live.asgi import LiveStreams
from scoring.web.size import SizeLimit

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "carrom_site.settings")

application = LiveStreams(SizeLimit(cast("ASGI3Application", get_asgi_application())))
