"""What each release has pickled still loads. The fixtures are never written again."""

import io
import pickle
from pathlib import Path

import pytest

import tabiya
from tabiya import chess
from tabiya.chess import engine, pgn, variant

FIXTURES = Path(__file__).parent / "fixtures"
GAME = '[White "Ada"]\n\n1. f3 { Weak [%clk 0:05:00] } (1. e4!) e5 2. g4 Qh4# 0-1'


def load(release):
    return pickle.loads((FIXTURES / f"{release}.pickle").read_bytes())


def played(board, moves):
    for uci in moves.split():
        board.push_uci(uci)
    return board


def values_of_0_2():
    mate = played(tabiya.Board(), "f2f3 e7e5 g2g4 d8h4")
    return {
        "board": mate,
        "passed": played(tabiya.Board("8/P3k3/8/8/8/8/8/4K2R w K - 0 1"), "e1g1 0000 a7a8q"),
        "chess960": played(tabiya.Board("4k3/8/8/8/8/8/8/1R2K3 w B - 0 1"), "e1b1"),
        "move": tabiya.Move.from_uci("a7a8n"),
        "null": tabiya.Move.null(),
        "piece": tabiya.Piece(tabiya.QUEEN, tabiya.BLACK),
        "outcome": mate.outcome(),
        "score": tabiya.Score(mate=-2),
        "game": tabiya.Game(GAME),
    }


def values_of_0_3():
    edited = played(chess.Board(), "e2e4")
    edited.turn = chess.WHITE
    drops = played(variant.CrazyhouseBoard(), "e2e4 d7d5 e4d5 d8d5 P@e4 d5e4")
    return {
        **values_of_0_2(),
        "edited": played(edited, "e4e5"),
        "pieces": chess.BaseBoard("8/8/8/3N4/8/8/8/8"),
        "drops": drops,
        "checks": played(variant.ThreeCheckBoard(), "e2e4 f7f6 d1h5"),
        "pocket": drops.pockets[chess.BLACK],
        "squares": chess.SquareSet([chess.A1, chess.H8]),
        "tree": pgn.read_game(io.StringIO(GAME)),
        "mate": engine.PovScore(engine.Mate(3), chess.BLACK),
    }


def content(value):
    if isinstance(value, chess.Board):
        return type(value), value.fen(), value.chess960, value.root().fen(), value.move_stack
    return str(value) if isinstance(value, pgn.Game | variant.CrazyhousePocket) else value


@pytest.mark.parametrize(("release", "values"), [("0.2", values_of_0_2), ("0.3", values_of_0_3)])
def test_values_load_whole(release, values):
    loaded = load(release)
    for name, value in values().items():
        assert content(loaded[name]) == content(value), name
        assert content(pickle.loads(pickle.dumps(loaded[name]))) == content(value), name


def test_the_results_of_0_2_load():
    loaded = load("0.2")
    assert (loaded["report"].best_move.uci(), loaded["report"].score.mate) == ("d8h4", 1)
    [fault] = loaded["review"].faults()
    assert (fault.san, fault.cause, fault.after.mate) == ("g4", "mate allowed", -1)
    assert "Allows mate in 1" in loaded["review"].annotated.comments[2]


@pytest.mark.parametrize("value", [chess.Board(), pgn.Game(), tabiya.Game(GAME)])
def test_a_later_version_is_refused(value):
    make, arguments, (version, *rest) = value.__reduce__()
    with pytest.raises(ValueError, match="later version"):
        make(*arguments).__setstate__((version + 1, *rest))
