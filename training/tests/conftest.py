import os
import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).parent.parent))


@pytest.fixture
def data():
    if "PARAPH_DATA" not in os.environ:
        pytest.skip("needs PARAPH_DATA")
    return Path(os.environ["PARAPH_DATA"])
