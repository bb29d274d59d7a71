import gc
import io

import chess
import numpy as np
import pandas as pd
import pytest

import tabiya
from support import oracle_games, ucis


def joined(path, **arguments):
    batches = list(tabiya.batches(path, **arguments))
    return {key: np.concatenate([batch[key] for batch in batches]) for key in batches[0]}


def rows(path, **arguments):
    batches = tabiya.batches(path, **arguments)
    return [row for it in batches for row in zip(it["number"], it["ply"], it["move"], strict=True)]


def documented_planes(board, white_moves):
    planes = np.zeros((18, 64), np.uint8)
    for square, piece in board.piece_map().items():
        planes[piece.piece_type - 1 + (0 if piece.color else 6), square] = 1
    planes[12] = white_moves
    for plane, side in [(13, True), (15, False)]:
        planes[plane] = board.has_kingside_castling_rights(side)
        planes[plane + 1] = board.has_queenside_castling_rights(side)
    if board.has_legal_en_passant():
        planes[17, board.ep_square] = 1
    return planes.reshape(18, 8, 8)


def documented_uci(board, move):
    if board.chess960 and board.is_castling(move):
        target = move.from_square // 8 * 8 + (6 if board.is_kingside_castling(move) else 2)
        if abs(target - move.from_square) >= 2:
            return chess.Move(move.from_square, target).uci()
    return move.uci()


@pytest.mark.parametrize("flip", [False, True])
def test_the_layout_is_as_documented(random_file, flip):
    batch, row = joined(random_file, flip=flip, threads=3, game=(61, 100)), 0
    for number, game in enumerate(oracle_games(random_file)[60:100], 61):
        board = game.board()
        for ply, move in enumerate(game.mainline_moves(), 1):
            seen, played = board, move
            if flip and not board.turn:
                seen = board.copy(stack=False).mirror()
                played = chess.Move(move.from_square ^ 56, move.to_square ^ 56, move.promotion)
            assert np.array_equal(batch["planes"][row], documented_planes(seen, board.turn))
            assert tabiya.MOVES[batch["move"][row]].uci() == documented_uci(seen, played)
            legal = ucis(tabiya.MOVES[index] for index in np.flatnonzero(batch["legal"][row]))
            assert sorted(legal) == sorted(documented_uci(seen, it) for it in seen.legal_moves)
            facts = [batch[key][row] for key in ["number", "ply", "turn", "halfmove_clock"]]
            assert facts == [number, ply, board.turn, board.halfmove_clock]
            ours = tabiya.Board(board.fen(), chess960=board.chess960)
            assert np.array_equal(ours.planes(flip=flip), batch["planes"][row])
            assert ours.move_index(ours.parse_uci(move.uci()), flip=flip) == batch["move"][row]
            board.push(move)
            row += 1
    assert row == len(batch["move"]) > 2048


def test_the_indices_of_moves_never_change():
    assert len(set(tabiya.MOVES)) == len(tabiya.MOVES) == 1968
    key = lambda it: (bool(it.promotion), it.from_square, it.to_square, it.promotion)  # noqa: E731
    assert list(tabiya.MOVES) == sorted(tabiya.MOVES, key=key)
    assert ucis(tabiya.MOVES[at] for at in [0, 1791, 1792, 1967]) == [
        "a1b1",
        "h8g8",
        "a2a1n",
        "h7h8q",
    ]


def test_types_results_and_ratings(club):
    [batch] = tabiya.batches(club)
    gc.collect()
    assert (batch["planes"].shape, batch["planes"].dtype) == ((12, 18, 8, 8), np.uint8)
    assert (batch["legal"].shape, batch["legal"].dtype) == ((12, 1968), bool)
    assert (batch["move"].dtype, batch["result"].dtype) == (np.int64, np.float32)
    assert all(array.flags.writeable and array.flags.c_contiguous for array in batch.values())
    np.testing.assert_equal(batch["result"], [1] * 7 + [0.5] * 2 + [np.nan] * 3)
    np.testing.assert_equal(batch["white_rating"], [2110] * 7 + [1500] * 2 + [np.nan] * 3)
    np.testing.assert_equal(batch["black_rating"], [2045] * 7 + [1600] * 2 + [np.nan] * 3)


def test_sizes(club):
    assert [len(it["move"]) for it in tabiya.batches(club, size=5)] == [5, 5, 2]
    assert [len(it["move"]) for it in tabiya.batches(club, size=5, drop_last=True)] == [5, 5]
    assert [len(it["move"]) for it in tabiya.batches(club, size=6)] == [6, 6]


def test_null_moves_and_skipped_games_have_no_row():
    with pytest.warns(tabiya.PgnWarning, match="skipped"):
        found = rows(io.StringIO("1. d4 Ke7 *\n\n1. e4 -- 2. d4 *"), errors="skip")
    assert [(game, ply) for game, ply, _ in found] == [(2, 1), (2, 3)]


@pytest.mark.parametrize("buffer", [500, 1 << 20])
def test_shuffling_is_seeded_and_keeps_every_row(random_file, buffer):
    def shuffled(**arguments):
        return rows(random_file, shuffle=True, buffer=buffer, **arguments)

    mixed = shuffled(seed=1, threads=1)
    assert sorted(mixed) == rows(random_file) != mixed
    assert len({game for game, _, _ in mixed[:100]}) > 10
    assert shuffled(seed=1, threads=4, size=100) == mixed
    assert mixed not in [shuffled(seed=2), shuffled(seed=1, epoch=1), shuffled(seed=0, epoch=1)]


def test_a_shuffle_mixes_more_rows_than_fit_in_memory(random_file, monkeypatch):
    monkeypatch.setattr(tabiya._batches, "SHUFFLED_IN_MEMORY", 700)
    plain, mixed = joined(random_file), joined(random_file, shuffle=True, seed=1)
    order = np.lexsort([mixed["ply"], mixed["number"]])
    np.testing.assert_equal({key: it[order] for key, it in mixed.items()}, plain)
    assert abs(np.corrcoef(order, np.arange(len(order)))[0, 1]) < 0.05
    assert len(set(mixed["number"][:300])) > 100


@pytest.mark.parametrize("convert", [lambda it: it, tabiya.Table.to_pandas, tabiya.Table.to_polars])
def test_a_data_frame_gives_the_rows_of_its_file(random_file, convert):
    frame = convert(tabiya.table(random_file))
    for more in [
        {"flip": True},
        {"shuffle": True, "seed": 2},
        {"result": "1-0", "plies": (50, 90)},
    ]:
        np.testing.assert_equal(
            joined(frame, movetext="moves", **more), joined(random_file, **more)
        )
    shards = [rows(frame, movetext="moves", shard=(index, 2)) for index in range(2)]
    assert sorted(shards[0] + shards[1]) == rows(random_file)


def test_the_faults_of_a_data_frame_name_their_rows(club):
    frame = pd.DataFrame({"movetext": [None, "1. e4 { open", "1. d4 Ke7", "1. c4"]})
    with pytest.raises(tabiya.PgnError, match="index 1"):
        rows(frame)
    with pytest.warns(tabiya.PgnWarning, match="skipped"):
        assert [it[:2] for it in rows(frame, errors="skip")] == [(4, 1)]
    for source, wrong in [
        (frame, {"limit": 1}),
        (frame, {"movetext": "x"}),
        (club, {"movetext": "x"}),
    ]:
        with pytest.raises(tabiya.InputError):
            tabiya.batches(source, **wrong)
    assert rows(pd.Series([str(club)])) == rows(club)


def test_a_data_frame_warns_of_the_games_that_give_no_row():
    frame = pd.DataFrame({"movetext": ["1. e4", "1. d4"], "Variant": ["Atomic", None]})
    with pytest.warns(tabiya.PgnWarning, match="1 Atomic"):
        assert [it[:2] for it in rows(frame)] == [(2, 1)]
    with pytest.warns(tabiya.PgnWarning, match="choose no row"):
        assert rows(frame, elo=(2000, None)) == []


def test_an_epoch_keeps_the_games_of_a_sample(random_file):
    first, second = (rows(random_file, shuffle=True, sample=0.5, seed=4, epoch=n) for n in [0, 1])
    assert first != second
    assert sorted(first) == sorted(second) == rows(random_file, sample=0.5, seed=4)


@pytest.mark.parametrize("limit", [None, 90])
def test_shards_have_each_game_once(random_file, limit):
    shards = [rows(random_file, shard=(index, 3), limit=limit) for index in range(3)]
    whole = rows(random_file, limit=limit)
    assert sorted(row for shard in shards for row in shard) == whole
    assert min(map(len, shards)) > len(whole) / 6


def test_files_of_one_game_are_spread_over_the_shards(random_file, tmp_path):
    for number, game in enumerate(tabiya.read_games(random_file, limit=20)):
        tabiya.write_games(game, tmp_path / f"{number}.pgn")
    assert all(rows(tmp_path, shard=(index, 2)) for index in range(2))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"size": 0}, "size"),
        ({"size": 1 << 40}, "size"),
        ({"shard": (2, 2)}, "index"),
        ({"shard": (0, 0)}, "count"),
        ({"shuffle": True, "buffer": 0}, "buffer"),
        ({"shuffle": True, "seed": -1}, "seed"),
        ({"seed": 1}, "shuffle=True"),
    ],
)
def test_wrong_arguments_are_refused_at_the_call(club, arguments, words):
    with pytest.raises(tabiya.InputError, match=words):
        tabiya.batches(club, **arguments)
