import pytest

from tests.hosting import first_start
from tests.support import postgres
from tests.support.servers import Server

# Parameters for a costly test that CI runs on the default database alone.
SQLITE_UNLESS_SLOW = [
    pytest.param("sqlite", marks=pytest.mark.sqlite),
    pytest.param("postgresql", marks=[pytest.mark.postgresql, pytest.mark.slow]),
]


@pytest.fixture(scope="session")
def cluster():
    with postgres.Cluster() as running:
        yield running


def runs_folder(request):
    """The scratch folder that all the workers of this run share."""
    own = request.getfixturevalue("tmp_path_factory").getbasetemp()
    return own.parent if hasattr(request.config, "workerinput") else own


def used_server(request, folder, database="sqlite", **variables):
    """A server that isn't running, and is as its first start would have left it."""
    if database == "postgresql":
        cluster = request.getfixturevalue("cluster")
        variables["DATABASE_URL"] = cluster.new_database(template=first_start.template_in(cluster))
    server = Server(folder, **variables)
    first_start.copy_into(server, runs_folder(request), with_database="DATABASE_URL" not in variables)
    return server


@pytest.fixture
def make_server(request, tmp_path):
    """Makes servers that are not yet started, each with its own data folder and, unless given one, database.

    Both are empty unless the server is `used`, which spares a test that isn't about the first start most of one.
    """
    made = []

    def make(database="sqlite", used=False, **variables):
        folder = tmp_path / f"server-{len(made)}"
        if database == "postgresql" and not used:
            variables["DATABASE_URL"] = request.getfixturevalue("cluster").new_database()
        made.append(used_server(request, folder, database, **variables) if used else Server(folder, **variables))
        return made[-1]

    yield make
    for server in made:
        server.kill()


@pytest.fixture(params=[pytest.param(name, marks=getattr(pytest.mark, name)) for name in ("sqlite", "postgresql")])
def database(request):
    return request.param


@pytest.fixture(scope="session")
def shared_server(request, tmp_path_factory):
    """For tests that leave it running."""
    with used_server(request, tmp_path_factory.mktemp("shared")).start() as server:
        yield server
