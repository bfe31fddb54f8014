import pytest

from exchange.importers.actions import Plan
from exchange.importers.detect import read
from rules.common.refusal import Refusal


def test_more_secrets_than_one_import_takes_are_refused_before_any_is_stored(gm):
    cell = "\n".join(f"Secret {number}" for number in range(100))
    found = read(("name,secrets\n" + "".join(f'N{row},"{cell}"\n' for row in range(101))).encode(), "npcs", "")
    with pytest.raises(Refusal, match="10,000 secrets at most"):
        Plan(gm, found)
