import gc
import ipaddress
import sys
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser
from django.urls import get_resolver

from gasite.addresses import hosts_of
from gasite.server import startup
from gasite.server.answering import Answerer
from gasite.server.plugins import try_plugins
from gasite.server.supervised import READY, Pipes, lower_priority

HEAVY_NICENESS = 1  # after pages, and before workers
SWITCH_SECONDS = 0.001  # a page gives way at each query, and at Python's 5 ms would wait long beside a slow request


class Command(BaseCommand):
    help = "Answer requests for `gasite serve`, which runs this itself."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("address", help="that `serve` listens on")
        parser.add_argument("--heavy", action="store_true", help="give way to the programs that make pages")
        parser.add_argument("--first", action="store_true", help="show compiling, and which plug-ins were left out")

    def handle(self, *args: Any, address: str, heavy: bool, first: bool, **options: Any) -> None:
        pipes = Pipes()
        if heavy:
            lower_priority(HEAVY_NICENESS)
        allow_hosts(address)
        startup.compile_kernels(replays=True, quietly=not first)
        try_plugins(quietly=not first)
        answerer = Answerer(pipes)
        get_resolver().check()  # imports every view now, not during the first request
        gc.freeze()  # the collector would otherwise stall a request to walk all that numba has loaded
        sys.setswitchinterval(SWITCH_SECONDS)
        pipes.send(READY)
        answerer.run()


def allow_hosts(address: str) -> None:
    """Accept the names that a browser may use to reach a socket at this address."""
    settings.LISTENING_ON = address
    if settings.ALLOWED_HOSTS == settings.LOOPBACK_HOSTS:
        # On a network a laptop goes by names and addresses that can't be known here.
        is_loopback = ipaddress.ip_address(address).is_loopback
        settings.ALLOWED_HOSTS = [*settings.LOOPBACK_HOSTS, *hosts_of(address)] if is_loopback else ["*"]
