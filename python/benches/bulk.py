"""Times the calls that work on many positions at once.

    python python/benches/bulk.py GAMES.pgn

Install an optimised build first: `pip install ./python pyarrow`. Times are those of the processor.
"""

import argparse
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

import tabiya

STEPS = 300


def per_second(count: int, work: Callable[[], object]) -> float:
    """The rate of the best of three runs."""
    times = []
    for _ in range(3):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return count / min(times)


def random_play(count: int) -> list[NDArray[Any]]:
    """The moves of random games, so that choosing them is not timed."""
    boards, rng, moves = tabiya.BoardVector(count, flip=True), np.random.default_rng(1), []
    state = boards.reset()
    for _ in range(STEPS):
        rows, indices = state["legal"].nonzero()
        firsts = np.searchsorted(rows, np.arange(count))
        moves.append(indices[rng.integers(firsts, [*firsts[1:], len(rows)])])
        state = boards.step(moves[-1])
    return moves


def self_play(count: int) -> float:
    """The steps a second, with planes and masks that are kept until the next step."""
    moves = random_play(count)

    def play() -> object:
        boards = tabiya.BoardVector(count, flip=True)
        for step in moves:
            state = boards.step(step)
        return state

    return per_second(count * STEPS, play)


def main() -> None:
    """Prints the rates."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", help="a PGN file of about 1,000 games")
    fens = tabiya.table(parser.parse_args().games, "move", ["fen"]).to_arrow()["fen"].to_pylist()
    works: dict[str, Callable[[], object]] = {
        "features": lambda: tabiya.features(fens),
        "planes": lambda: tabiya.planes(fens),
        "planes, by a loop": lambda: np.stack([tabiya.Board(it).planes() for it in fens]),
        "legal_masks": lambda: tabiya.legal_masks(fens),
    }
    for name, work in works.items():
        print(f"{name:32} {per_second(len(fens), work):12,.0f} positions a second")
    rate = per_second(500, lambda: tabiya.evaluate(fens[:500], nodes=1000))
    print(f"{'evaluate, at 1,000 nodes':32} {rate:12,.0f} positions a second")
    for count in [16, 256, 1024, 4096]:
        print(f"{f'BoardVector of {count}':32} {self_play(count):12,.0f} steps a second")


if __name__ == "__main__":
    main()
