import os
from pathlib import Path

import pytest

from support import CLUB, random_pgn


@pytest.fixture
def club(tmp_path):
    path = tmp_path / "club.pgn"
    path.write_text(CLUB)
    return path


@pytest.fixture(scope="session")
def random_file(tmp_path_factory):
    """Long enough for the threads to share it."""
    path = tmp_path_factory.mktemp("games") / "random.pgn"
    path.write_text(random_pgn(games=150))
    assert path.stat().st_size > 1 << 18
    return path


@pytest.fixture(params=["random", "twic.pgn", "lichess.pgn"])
def games_file(request):
    if request.param == "random":
        return request.getfixturevalue("random_file")
    if "TABIYA_TEST_DATA" not in os.environ:
        pytest.skip("TABIYA_TEST_DATA is not set")
    return Path(os.environ["TABIYA_TEST_DATA"], "games", request.param)
