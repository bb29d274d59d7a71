import datetime

import numpy as np
import pytest

import tabiya
from tabiya._filters import Filters

CASES = [
    ({"player": "ada"}, "AM"),
    ({"player": None}, "ATM"),
    ({"white": ["Ada", "Tobin"]}, "AT"),
    ({"black": "Ada"}, "M"),
    ({"player": "Ada", "opponent": "Tobin"}, "A"),
    ({"elo": "2000.."}, "A"),
    ({"elo": (None, np.int64(1600))}, "T"),
    ({"elo": range(1500, 1600)}, ""),
    ({"elo": [(1500, 1600), "2000.."]}, "AT"),
    ({"date": 2024}, "A"),
    ({"date": (datetime.date(2024, 3, 10), None)}, "T"),
    ({"result": "draw,*"}, "TM"),
    ({"result": "loss", "player": "Tobin"}, "A"),
    ({"speed": ("blitz", "rapid")}, "A"),
    ({"variant": "standard"}, "ATM"),
    ({"eco": ("B20", "B99")}, "M"),
    ({"plies": (2, 3)}, "TM"),
    ({"fen": tabiya.Game("1. d4 d5").end().board()}, "T"),
    ({"moves": "1.e4"}, "AM"),
    ({"material": "KQRRBBNNPPPPPPPPvKQRRBBNNPPPPPPP"}, "A"),
    ({"where": "Pd4"}, "T"),
    ({"where": ["mate", "pc5"]}, "AM"),
    ({"structure": "8/ppp1pppp/8/3p4/3P4/8/PPP1PPPP/8"}, "T"),
    ({"moves": "1.e4 e5 2.Nf3", "variations": True}, "A"),
    ({"ending": "checkmate"}, "A"),
    ({"opening": "sicilian"}, "M"),
    ({"with_clocks": True}, "A"),
    ({"with_clocks": False}, "ATM"),
    ({"tag": ["White~a$", "Black~^A"]}, "M"),
    ({"tag": {"WhiteElo": 1500}}, "T"),
    ({"tag": {"WhiteElo": 1500.0}}, "T"),
    ({"plies": (0.0, None)}, "ATM"),
    ({"player": "Ada", "invert": True}, "T"),
    ({"sample": 1, "seed": 3}, "ATM"),
    ({"sample": "100%", "rest": True}, ""),
    ({"game": [1, 3]}, "AM"),
    ({"game": "2.."}, "TM"),
    ({"limit": 2}, "AT"),
    ({"limit": 0}, ""),
]


@pytest.mark.filterwarnings("ignore:some games have variations")
@pytest.mark.parametrize(("filters", "initials"), CASES)
def test_every_call_takes_every_filter(club, filters, initials):
    games = tabiya.read_games(club, **filters)
    assert "".join(game.headers["White"][0] for game in games) == initials
    names = tabiya.table(club, columns=["White"], **filters).to_arrow()["White"].to_pylist()
    assert "".join(name[0] for name in names) == initials
    numbers = {number for batch in tabiya.batches(club, **filters) for number in batch["number"]}
    assert "".join("ATM"[number - 1] for number in sorted(numbers)) == initials


def test_variations_that_are_passed_over_get_a_warning(club):
    with pytest.warns(tabiya.PgnWarning, match="variations, which were not searched"):
        assert not list(tabiya.read_games(club, moves="1.e4 e5 2.Nf3"))


def test_the_keywords_are_the_librarys_names_and_all_are_tested():
    names = {name.replace("-", "_") for name in tabiya._native.filter_names()}
    assert set(Filters.__annotations__) == names == {name for case, _ in CASES for name in case}


def test_a_sample_and_its_rest_are_all_games(random_file):
    def sites(**filters):
        return {game.headers["Site"] for game in tabiya.read_games(random_file, **filters)}

    drawn = sites(sample=0.3, seed=1)
    assert 25 < len(drawn) < 65
    assert sites(sample=0.3, seed=1, rest=True) == sites() - drawn
    assert sites(sample=0.3, seed=2) != drawn


@pytest.mark.parametrize(
    ("filters", "error", "words"),
    [
        ({"players": "Ada"}, TypeError, "did you mean 'player'"),
        ({"elo": (2200, 1800)}, ValueError, "elo: the range ends before"),
        ({"elo": [1800, 2200]}, ValueError, "a range is a tuple"),
        ({"game": (1, 2, 3)}, ValueError, "two ends"),
        ({"game": 0}, ValueError, "from 1"),
        ({"game": 1, "invert": True}, ValueError, "together"),
        ({"player": []}, ValueError, "empty"),
        ({"player": b"Ada"}, TypeError, "player"),
        ({"tag": {"White": None}}, TypeError, "tag"),
        ({"invert": "no"}, TypeError, "True or False"),
        ({"where": "Q attacks"}, ValueError, "where: "),
        ({"result": "win"}, ValueError, "player"),
        ({"limit": -1}, ValueError, "limit"),
        ({"seed": 1}, ValueError, "sample"),
    ],
)
def test_a_wrong_filter_is_refused_at_the_call(club, filters, error, words):
    with pytest.raises(error, match=words):
        tabiya.read_games(club, **filters)


def test_a_tag_that_no_game_has_gets_a_warning(club):
    with pytest.warns(tabiya.PgnWarning, match="WhiteElo"):
        assert list(tabiya.read_games(club, tag="WhiteEl=1500")) == []
    with pytest.warns(tabiya.PgnWarning, match="WhiteElo"):
        tabiya.table(club, columns=["WhiteEl"]).read()


def test_a_game_beyond_the_last_gets_a_warning(club):
    with pytest.warns(tabiya.PgnWarning, match="no game 7; the input has 3"):
        assert len(list(tabiya.read_games(club, game=[2, 7]))) == 1


def test_a_filter_looks_for_an_index_and_ignores_a_damaged_one(club):
    club.with_name("club.pgn.tabiya-index").write_bytes(b"nonsense")
    with pytest.warns(tabiya.PgnWarning, match="index"):
        assert len(list(tabiya.read_games(club, player="Ada"))) == 2
