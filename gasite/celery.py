"""The Celery app. The database is the only truth, so messages need no results, retries or late acknowledgement."""

from celery import Celery
from django.conf import settings

app = Celery("gasite", broker=settings.BROKER_URL, fixups=[])
app.set_default()  # pool threads look their tasks up in the default app
app.conf.update(
    task_ignore_result=True,
    worker_prefetch_multiplier=1,
    worker_hijack_root_logger=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    task_publish_retry=False,
)
if settings.BROKER_URL == settings.EMBEDDED_BROKER:
    # At the default interval it hands out one task a second.
    app.conf.update(broker_transport_options={"polling_interval": 0.01}, worker_enable_remote_control=False)
