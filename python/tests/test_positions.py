"""Whole columns of positions, and reviews of whole files."""

import io

import chess
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import tabiya
from support import ONE_BAD, ucis

START = tabiya.STARTING_FEN
BLACK_MATES = "r3k3/8/8/8/8/8/5PPP/6K1 b - - 0 1"
WHITE_IS_MATED = "4k3/8/8/8/8/8/5PPP/r5K1 w - - 1 2"


@pytest.fixture(scope="module")
def moves(random_file):
    columns = ["fen_before", "packed_before", "hash_before", "color", "legal_moves"]
    return tabiya.table(random_file, "move", columns).to_polars()


def test_features_are_those_of_the_table_of_moves(moves):
    found = tabiya.features(moves["fen_before"], "fen,packed,hash,color,legal_moves", threads=3)
    assert len(moves) > 8192
    assert found.to_polars().rows() == moves.rows()


def test_features_count_each_sides_men():
    [row] = tabiya.features(["4k3/p6p/7p/1P6/8/8/4R3/1N2K3 b - - 0 1"]).to_arrow().to_pylist()
    assert {name: value for name, value in row.items() if value} == {
        **{"color": "black", "check": True, "legal_moves": 4, "material": 6, "phase": "endgame"},
        **{"white_pawns": 1, "black_pawns": 3, "white_knights": 1, "white_rooks": 1},
        **{"black_passed_pawns": 2, "white_isolated_pawns": 1, "black_isolated_pawns": 3},
        "black_doubled_pawns": 2,
    }


@pytest.mark.parametrize(
    "convert",
    [
        iter,
        np.array,
        pa.array,
        lambda it: pa.chunked_array([it]).dictionary_encode(),
        pl.Series,
        pd.Series,
        lambda it: pd.Series(it, dtype="string"),
        lambda it: pd.Series(it, dtype="category"),
        lambda it: [tabiya.chess.Board(it[0]), None, tabiya.Board(it[2]).pack()],
    ],
)
def test_any_column_will_do_and_a_null_keeps_its_row(convert):
    found = tabiya.features(convert([START, None, WHITE_IS_MATED]), ["legal_moves"])
    assert found.to_arrow()["legal_moves"].to_pylist() == [20, None, 0]


def test_a_wrong_position_is_named_or_gives_nulls():
    fens = [START, "8/8/8/8/8/8/8/8 w - - 0 1"]
    for call in [tabiya.features, tabiya.evaluate, tabiya.planes, tabiya.legal_masks]:
        with pytest.raises(tabiya.FenError, match=r"index 1: .*king"):
            call(fens)
        with pytest.raises(TypeError, match="one column"):
            call(START)
    with pytest.warns(tabiya.PgnWarning, match="index 1"):
        assert tabiya.features(fens, "check", errors="skip").to_polars().rows() == [
            (False,),
            (None,),
        ]
    with pytest.raises(tabiya.FenError, match="index 1: white has no king"):
        tabiya.features([START, tabiya.chess.Board(None)])
    with pytest.raises(TypeError, match="a FEN or a board, not 3"):
        tabiya.features([3])
    for call in [tabiya.planes, tabiya.legal_masks]:
        with pytest.warns(tabiya.PgnWarning, match="index 1"):
            assert [row.any() for row in call([*fens, None], errors="skip")] == [True, False, False]
        assert np.array_equal(call([START, None]), [call([START])[0], call([START])[0] * 0])
    with pytest.raises(tabiya.InputError, match='nearest name is "white_rooks"'):
        tabiya.features(fens, ["white_rook"])


def test_no_positions_give_no_rows():
    assert tabiya.planes([]).shape == (0, 18, 8, 8)
    assert tabiya.features([]).to_polars().shape == (0, 21)
    assert tabiya.evaluate([]).to_polars().shape == (0, 7)


@pytest.mark.parametrize("flip", [False, True])
def test_arrays_are_those_of_batches(random_file, moves, flip):
    [batch] = tabiya.batches(random_file, size=len(moves), flip=flip)
    assert np.array_equal(tabiya.planes(moves["fen_before"], flip=flip), batch["planes"])
    assert np.array_equal(tabiya.legal_masks(moves["packed_before"], flip=flip), batch["legal"])


def test_evaluations_are_for_white():
    found = tabiya.evaluate([BLACK_MATES, None, WHITE_IS_MATED, START], depth=2).to_polars()
    assert found["mate", "win_chance", "best_move", "line"].rows()[:3] == [
        (-1, 0, "a8a1", ["a8a1"]),
        (None, None, None, None),
        (0, 0, None, []),
    ]
    assert (
        found["eval"][3] == tabiya.Engine().analyse(tabiya.Board(), depth=2).score.centipawns / 100
    )


def test_no_other_row_and_no_thread_changes_an_evaluation(moves):
    fens, told = moves["fen_before"][:24].to_list(), []
    alone = tabiya.evaluate(fens, nodes=300, threads=1, progress=lambda *it: told.append(it))
    shared = tabiya.evaluate(fens[::-1], nodes=300, threads=3)
    assert alone.to_polars().equals(shared.to_polars().reverse())
    assert told[-1] == (24, 24)


def test_reviews_join_the_table_of_moves(club):
    chosen, told = {"player": "Ada", "depth": 2}, []
    reviews = tabiya.review_games(club, **chosen, threads=2, progress=lambda *it: told.append(it))
    played = tabiya.table(club, "move", player="Ada").to_polars()
    joined = played.join(reviews.to_polars(), on=["game", "number", "ply"], validate="1:1")
    alone = [tabiya.review(game, depth=2) for game in tabiya.read_games(club, player="Ada")]
    assert joined["san", "loss", "fault", "explanation", "better", "accuracy"].rows() == [
        (it.san, it.loss, it.fault, it.explanation, ucis(it.better), review.accuracy[it.color])
        for review in alone
        for it in review.steps
    ]
    assert joined["engine_mate", "cause"].row(5) == (1, "mate allowed")
    assert joined["engine_eval_before"][1] == alone[0].steps[0].after.centipawns / 100
    assert (len(joined), told[-1]) == (len(played), (12, 12))


def test_an_invalid_game_stops_a_review_before_any_search():
    with pytest.raises(tabiya.PgnError, match="game 2"):
        tabiya.review_games(io.StringIO(ONE_BAD), depth=200)
    with pytest.warns(tabiya.PgnWarning, match="skipped"):
        reviews = tabiya.review_games(io.StringIO(ONE_BAD), depth=1, errors="skip")
    assert reviews.to_polars()["game", "number"].rows() == [(1, 1), (2, 3)]
    with pytest.raises(tabiya.EngineError, match="missing"):
        tabiya.review_games(io.StringIO("1. e4 *"), engine="./missing")


@pytest.mark.parametrize("flip", [False, True])
def test_a_vector_of_boards_plays_by_the_rules(flip):
    starts = [
        START,
        *["7k/4Q3/5K2/8/8/8/8/8 w - - 90 1"] * 2,
        "1r2k3/8/8/8/8/8/1p6/R4K1R w HAb - 0 1",
    ]
    boards = tabiya.BoardVector(12, starts, flip=flip, max_plies=40, seed=1)
    rng, state, seen = np.random.default_rng(1), boards.reset(), set()

    def fresh(index):
        return chess.Board(boards[index].shredder_fen(), chess960=boards[index].chess960)

    oracles = list(map(fresh, range(12)))
    for _ in range(120):
        assert np.array_equal(state["planes"], tabiya.planes(boards, flip=flip))
        assert list(state["turn"]) == [it.turn for it in oracles]
        chosen = (rng.random(state["legal"].shape) * state["legal"]).argmax(axis=1)
        for board, oracle, legal, index in zip(
            boards, oracles, state["legal"], chosen, strict=True
        ):
            assert np.array_equal(legal, board.legal_mask(flip=flip))
            named = [board.move_from_index(it, flip=flip) for it in np.flatnonzero(legal)]
            assert sorted(ucis(named)) == sorted(ucis(oracle.legal_moves))
            oracle.push_uci(board.move_from_index(index, flip=flip).uci())
        state = boards.step(chosen)
        for index, it in enumerate(oracles):
            is_over = it.is_game_over() or it.is_fifty_moves() or it.is_repetition()
            is_cut = not is_over and len(it.move_stack) == 40
            row = tuple(state[key][index] for key in ["reward", "terminated", "truncated"])
            assert row == (it.is_checkmate(), is_over, is_cut)
            points = (not it.turn) if it.is_checkmate() else 0.5 if is_over else np.nan
            np.testing.assert_equal(state["result"][index], float(points))
            seen.add(row)
            if is_over or is_cut:
                assert ucis(boards.finished(index).move_stack) == ucis(it.move_stack)
                oracles[index] = fresh(index)
    assert len(seen) == 4


@pytest.mark.parametrize(("claim_draw", "plies"), [(True, 8), (False, 16)])
def test_repetition_ends_a_game(claim_draw, plies):
    boards, cycle = tabiya.BoardVector(1, claim_draw=claim_draw), ["g1f3", "g8f6", "f3g1", "f6g8"]
    indices = [tabiya.MOVES.index(tabiya.Move.from_uci(it)) for it in cycle * 4][:plies]
    assert [boards.step([it])["terminated"][0] for it in indices] == [False] * (plies - 1) + [True]


def test_later_steps_change_no_array_that_is_kept():
    boards, kept, copies = tabiya.BoardVector(2), [], []
    state = boards.reset()
    for step in range(12):
        kept.append([state["planes"][1:][0], memoryview(state["legal"]), None][step % 3])
        copies.append(np.array(kept[-1]))
        state = boards.step(state["legal"].argmax(axis=1))
    np.testing.assert_equal(list(map(np.array, kept)), copies)


def test_a_wrong_step_changes_no_board():
    boards = tabiya.BoardVector(2)
    legal = int(boards.reset()["legal"][0].argmax())
    for wrong, error in [
        ([legal, 0], tabiya.IllegalMoveError),
        ([legal, -1], tabiya.IllegalMoveError),
        ([legal, 1968], tabiya.IllegalMoveError),
        ([legal], tabiya.InputError),
        ([legal, 0.5], TypeError),
    ]:
        with pytest.raises(error):
            boards.step(wrong)
    assert [it.fen() for it in boards] == [START] * 2
    assert boards.finished(-1) is None
    for arguments in [(0,), (1, []), (1, WHITE_IS_MATED), (1, "x")]:
        with pytest.raises(tabiya.InputError):
            tabiya.BoardVector(*arguments)
