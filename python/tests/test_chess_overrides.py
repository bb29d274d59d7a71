"""Home-made variants: subclasses of both packages' boards, which must play alike."""

import random
import textwrap

import pytest

import tabiya
from comparison import PACKAGES, SCALE, Twins, pick, written

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"

OVERRIDES = {
    "no knights": """
        def generate_pseudo_legal_moves(self, from_mask=BB_ALL, to_mask=BB_ALL):
            return super().generate_pseudo_legal_moves(from_mask & ~self.knights, to_mask)""",
    "no moves to the d-file": """
        def generate_legal_moves(self, from_mask=BB_ALL, to_mask=BB_ALL):
            return super().generate_legal_moves(from_mask, to_mask & ~BB_FILE_D)""",
    "no castling": """
        def generate_castling_moves(self, from_mask=BB_ALL, to_mask=BB_ALL):
            return iter(())""",
    "hill": """
        def is_variant_end(self):
            return bool(self.kings & (BB_RANK_2 | BB_RANK_7))
        def is_variant_loss(self):
            return self.is_variant_end()""",
    "check counts for nothing": """
        def is_into_check(self, move):
            return False""",
    "no captures": """
        def is_legal(self, move):
            return not self.is_capture(move) and super().is_legal(move)""",
    "short rooks": """
        def attacks_mask(self, square):
            near = BB_KING_ATTACKS[square] if self.rooks & BB_SQUARES[square] else BB_ALL
            return super().attacks_mask(square) & near""",
    "early end": """
        def outcome(self, *, claim_draw=False):
            return Outcome(Termination.VARIANT_WIN, BLACK) if self.ply() > 9 else None""",
}

QUESTIONS = """it.legal_moves  it.pseudo_legal_moves  it.generate_legal_captures()
it.generate_pseudo_legal_captures()  it.generate_legal_ep()  it.generate_castling_moves()
it.outcome()  it.result()  it.is_game_over()  it.can_claim_draw()"""

OF_A_MOVE = """{move} in it.legal_moves  {move} in it.pseudo_legal_moves  it.parse_uci(str({move}))
it.parse_san({san!r})  it.parse_xboard({san!r})  it.parse_san(str({move}))
it.find_move({move}.from_square, {move}.to_square)"""

OF_A_LEGAL_MOVE = """it.san({move})  it.lan({move})  it.gives_check({move})
it.variation_san([{move}])"""


def twins_of(body, base="Board", fen=KIWIPETE):
    twins = Twins("None")
    for index, package in enumerate(PACKAGES):
        names = dict(vars(package))
        exec(f"class Own({base}):{textwrap.indent(textwrap.dedent(body), '    ')}", names)
        twins.objects[index] = names["Own"](fen) if fen else names["Own"]()
    return twins


def ask(twins, text, **values):
    for call in text.replace("\n", "  ").split("  "):
        twins.ask(call.format(**values))


def play(twins, base, seed, plies):
    rng = random.Random(seed)
    for _ in range(plies):
        ask(twins, QUESTIONS)
        usual = eval(base, vars(PACKAGES[0]))(twins.theirs.fen())
        if moves := list(usual.legal_moves):
            move = pick(usual, moves, rng)
            ask(twins, OF_A_MOVE, move=written(move), san=usual.san(move))
        if not (moves := list(twins.theirs.legal_moves)):
            break
        move = written(pick(twins.theirs, moves, rng))
        ask(twins, OF_A_LEGAL_MOVE, move=move)
        twins.do(f"it.push({move})")


@pytest.mark.parametrize("name", OVERRIDES)
def test_overrides_change_the_game_as_in_python_chess(name):
    for seed in range(3 * SCALE):
        play(twins_of(OVERRIDES[name]), "Board", seed, 30)


@pytest.mark.parametrize("variant", ["Atomic", "Suicide", "Crazyhouse", "RacingKings", "Horde"])
def test_a_subclass_of_a_variant_keeps_its_other_rules(variant):
    base = f"variant.{variant}Board"
    for seed in range(2 * SCALE):
        play(twins_of(OVERRIDES["no knights"], base, None), base, seed, 40)


def test_a_subclass_sees_each_fresh_start():
    twins = twins_of(
        """
        forgotten = ()
        def clear_stack(self):
            self.forgotten += (len(self.move_stack),)
            super().clear_stack()
        def reset_board(self):
            super().reset_board()
            self.remove_piece_at(D1)""",
        fen=None,
    )
    edits = [
        "reset()",
        "set_fen(STARTING_FEN)",
        "set_chess960_pos(518)",
        "apply_mirror()",
        "clear()",
    ]
    for edit in edits:
        twins.ask("it.fen(), it.forgotten")
        twins.do("it.push(next(iter(it.legal_moves)))")
        twins.do(f"it.{edit}")
    twins.ask("it.fen(), it.forgotten")


def test_a_subclass_of_the_checked_board_may_forbid_moves():
    class NoKnights(tabiya.Board):
        def generate_pseudo_legal_moves(self, from_mask=-1, to_mask=-1):
            return super().generate_pseudo_legal_moves(from_mask & ~self.knights, to_mask)

    board = NoKnights()
    assert len(board.legal_moves) == len(list(board.legal_moves)) == 16
    assert tabiya.Move.from_uci("g1f3") not in board.legal_moves
    with pytest.raises(tabiya.IllegalMoveError):
        board.push_san("Nf3")
    assert board.push_san("e4").uci() == "e2e4"
