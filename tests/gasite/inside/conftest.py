import pytest

from gasite.processes.models import Process
from tests.support.turns import take_all_turns


@pytest.fixture
def run(client, db):
    """Runs a small process to its end, as the client's visitor."""

    def start(problem="bits", **fields):
        response = client.post(
            "/processes/", {"problem": problem, "seed": 1, "population": 8, "generations": 4, **fields}
        )
        take_all_turns()
        return Process.objects.get(pk=response.url.split("/")[2])

    return start
