"""The event loop holds the live streams. Django answers everything else in a pool of threads.

Django's own ASGI handler starts a thread and opens the database afresh for every request.
"""

import os
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "carrom_site.settings")

# These read the settings as they are imported.
from scoring.live.asgi import LiveStreams
from scoring.web.middleware import SizeLimit, with_a_readable_content_type

THREADS = 12

_django = with_a_readable_content_type(get_wsgi_application())
# An answer waits in a queue with no limit, so a phone that stalls in a download holds no thread.
_in_threads: Any = WSGIMiddleware(_django, workers=THREADS, send_queue_size=0)
application = LiveStreams(SizeLimit(_in_threads))
