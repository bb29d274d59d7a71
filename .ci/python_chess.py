"""Drives the engine with python-chess, the client behind lichess-bot: python_chess.py ENGINE"""

import logging
import sys
import unittest

import chess
from chess.engine import Limit, Mate, SimpleEngine

ENGINE = sys.argv.pop(1)


class PythonChess(unittest.TestCase):
    def setUp(self):
        # The client only logs what it cannot read, such as an illegal line.
        self.enterContext(self.assertNoLogs("chess.engine", logging.WARNING))
        self.engine = self.enterContext(SimpleEngine.popen_uci(ENGINE, timeout=60))

    def play_out(self, board, limit, plies, **settings):
        while not board.is_game_over(claim_draw=True) and board.ply() < plies:
            result = self.engine.play(board, limit, info=chess.engine.INFO_ALL, **settings)
            self.assertIn(result.move, board.legal_moves)
            self.assertEqual(result.info["pv"][0], result.move)
            board.push(result.move)

    def test_a_game_with_the_settings_of_lichess_bot(self):
        self.engine.configure(
            {"Move Overhead": 100, "Threads": 2, "Hash": 32, "SyzygyPath": "./syzygy/", "UCI_ShowWDL": True}
        )
        self.play_out(chess.Board(), Limit(nodes=3000), plies=400)
        self.assertEqual(self.engine.analyse(chess.Board(), Limit(depth=3))["wdl"].white().total(), 1000)

    def test_pondering_on_a_clock(self):
        self.play_out(chess.Board(), Limit(white_clock=0.5, black_clock=0.5), plies=20, ponder=True)

    def test_chess960(self):
        self.play_out(chess.Board.from_chess960_pos(700), Limit(nodes=3000), plies=80)
        board = chess.Board("1rk5/8/8/8/8/8/8/6KR w Hb - 0 1", chess960=True)
        castles = board.parse_san("O-O")
        self.assertEqual(self.engine.play(board, Limit(depth=2), root_moves=[castles]).move, castles)

    def test_a_limited_level(self):
        self.engine.configure({"UCI_LimitStrength": True, "UCI_Elo": self.engine.options["UCI_Elo"].min})
        self.play_out(chess.Board(), Limit(time=0.05), plies=60)

    def test_endless_analysis_of_several_lines(self):
        with self.engine.analysis(chess.Board(), multipv=3) as analysis:
            next(info for info in analysis if info.get("depth") == 5)
            analysis.stop()
            best = analysis.wait().move
        self.assertEqual(len({line["pv"][0] for line in analysis.multipv}), 3)
        self.assertEqual(analysis.multipv[0]["pv"][0], best)

    def test_mate(self):
        board = chess.Board("k7/8/2K5/8/8/8/8/7R w - - 0 1")
        info = self.engine.analyse(board, Limit(mate=2))
        self.assertEqual(info["score"].white(), Mate(2))
        for move in info["pv"]:
            board.push(move)
        self.assertEqual(self.engine.analyse(board, Limit(depth=1))["score"].relative, Mate(0))
        self.assertIsNone(self.engine.play(board, Limit(depth=1)).move)


unittest.main()
