"""The parts of `chess.engine`. Scores can be imported without asyncio, which is slow to load."""
