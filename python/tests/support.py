"""Games to test with, and python-chess's reading of them."""

import functools
import random
import subprocess
import sys

import chess
import chess.pgn

CLUB = """\
[White "Ada"]
[Black "Tobin"]
[Result "1-0"]
[Date "2024.03.09"]
[WhiteElo "2110"]
[BlackElo "2045"]
[TimeControl "180+2"]

{ A trap. } 1. e4 { [%clk 0:03:00] [%eval 0.3] Best by test. } e5 { [%clk 0:02:58.5] } 2. Qh5 $6
({ Sounder is } 2. Nf3 Nc6) Nc6 3. Bc4 Nf6 4. Qxf7# 1-0

[White "Tobin"]
[Black "Mira"]
[Result "1/2-1/2"]
[Date "2025.01.02"]
[WhiteElo "1500"]
[BlackElo "1600"]

1. d4 d5 1/2-1/2

[White "Mira"]
[Black "Ada"]

1. e4 c5 2. Nf3 *
"""

ONE_BAD = (
    '[White "Ada"]\n\n1. e4 *\n\n[White "Tobin"]\n\n1. d4 Ke7 *\n\n[White "Mira"]\n\n1. c4 *\n'
)


def random_board(seed, plies=160):
    """One in four is Chess960. One in three often takes moves back, which brings repetitions."""
    rng = random.Random(seed)
    board = chess.Board.from_chess960_pos(rng.randrange(960)) if seed % 4 == 3 else chess.Board()
    while len(board.move_stack) < plies and (moves := list(board.legal_moves)):
        special = [it for it in moves if board.is_castling(it) or board.is_en_passant(it)]
        if seed % 3 == 0 and len(board.move_stack) > 20:
            last = board.move_stack[-2]
            special += [it for it in moves if it == chess.Move(last.to_square, last.from_square)]
        board.push(rng.choice(special if special and rng.random() < 0.8 else moves))
    return board


def random_pgn(games):
    texts = []
    for seed in range(games):
        game = chess.pgn.Game.from_board(random_board(seed, plies=20 + seed % 100))
        game.headers.update(White=f"Player {seed}", WhiteElo=str(1500 + seed), TimeControl="300+2")
        game.headers["Site"] = f"game-{seed}"
        if game.headers["Result"] == "*":
            game.headers["Result"] = ["1-0", "0-1", "1/2-1/2"][seed % 3]
        for ply, node in enumerate(game.mainline()):
            node.set_clock(300 - ply)
        texts.append(f"{game}\n\n")
    return "".join(texts)


@functools.cache
def oracle_games(path):
    with path.open(encoding="utf-8-sig") as file:
        return list(iter(lambda: chess.pgn.read_game(file), None))


def ucis(moves):
    return [move.uci() for move in moves]


def fens(board):
    """The spellings of a python-chess board's FEN, of which tabiya writes one that reads back."""
    if board.has_chess960_castling_rights():
        return [board.fen(), board.shredder_fen()]
    return [board.fen()]


def run_python(script):
    """What a script prints, which must end well, soon and without a complaint."""
    prelude = "import os, sys, warnings; warnings.simplefilter('ignore', DeprecationWarning)\n"
    command = [sys.executable, "-c", prelude + script]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, ""), done.stderr
    return done.stdout
