import pytest

from tests.support import postgres
from tests.support.servers import Server


@pytest.fixture(scope="session")
def cluster():
    with postgres.Cluster() as running:
        yield running


@pytest.fixture
def make_server(request, tmp_path):
    """Makes servers that are not yet started, each with its own data folder and, unless given one, database."""
    made = []

    def make(database="sqlite", **variables):
        if database == "postgresql":
            variables["DATABASE_URL"] = request.getfixturevalue("cluster").new_database()
        made.append(Server(tmp_path / f"server-{len(made)}", **variables))
        return made[-1]

    yield make
    for server in made:
        server.kill()


@pytest.fixture(params=[pytest.param(name, marks=getattr(pytest.mark, name)) for name in ("sqlite", "postgresql")])
def database(request):
    return request.param


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    """For tests that leave it running."""
    with Server(tmp_path_factory.mktemp("shared")).start() as server:
        yield server
