"""The parts of `tabiya.chess.pgn`."""
