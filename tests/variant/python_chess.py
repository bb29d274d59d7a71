"""Describes each position of the games on standard input: VARIANT|IS_CHESS960|FEN|MOVES"""

import sys

import chess
from chess.variant import find_variant


def describe(board):
    legal = " ".join(sorted(f"{move.uci()}:{board.san(move)}" for move in board.legal_moves))
    pseudo_legal = " ".join(
        sorted(move.uci() for move in board.pseudo_legal_moves if not board.is_variant_end())
    )
    can_win = [
        int(not board.has_insufficient_material(color)) for color in (chess.WHITE, chess.BLACK)
    ]
    verdict = f"{board.result()} {can_win}" if board.is_valid() else "invalid"
    print(
        board.fen(promoted=board.uci_variant == "crazyhouse"), legal, pseudo_legal, verdict, sep="|"
    )


for line in sys.stdin:
    variant, is_chess960, fen, moves = line.split("|")
    board = find_variant(variant)(fen, chess960=is_chess960 == "true")
    describe(board)
    for move in map(chess.Move.from_uci, moves.split()):
        board.push(move)
        if move.drop == chess.PAWN:
            # shakmaty counts this as a pawn's move, as we do.
            board.halfmove_clock = 0
        describe(board)
