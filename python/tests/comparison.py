"""Makes the same seeded calls on python-chess and on `tabiya.chess`, and compares the answers."""

import copy
import enum
import os
import pickle
import random
from collections.abc import Iterator

import chess
import chess.variant

import tabiya.chess
import tabiya.chess.variant

SCALE = int(os.environ.get("TABIYA_TEST_SCALE", "1"))
PACKAGES = chess, tabiya.chess


def plain(value):
    """A value of either package in a form that compares across them."""
    if isinstance(value, dict):
        return [(plain(key), plain(item)) for key, item in value.items()]
    if isinstance(value, list | tuple | Iterator | tabiya.chess.ByColor):
        return [plain(item) for item in value]
    if type(value).__name__.endswith("MoveGenerator"):
        return plain(iter(value)), value.count(), bool(value)
    if hasattr(value, "move_stack"):
        return repr(value), plain(value.move_stack)
    if isinstance(value, enum.Flag):
        return type(value).__name__, value.value
    return repr(value)


def answer(package, code, **names):
    """What the expression or statement `code` gives or raises."""
    names = {**vars(package), "copy": copy, "pickle": pickle, **names}
    try:
        try:
            compiled = compile(code, "", "eval")
        except SyntaxError:
            compiled = compile(code, "", "exec")
        return plain(eval(compiled, names))
    except (ValueError, LookupError, AssertionError) as error:
        return type(error).__name__, str(error)


class Twins:
    """One object of each package, which code knows as `it`."""

    def __init__(self, make):
        self.objects = [eval(make, vars(package)) for package in PACKAGES]
        self.history = [f"it = {make}"]

    @property
    def theirs(self):
        return self.objects[0]

    def ask(self, code):
        pairs = zip(PACKAGES, self.objects, strict=True)
        theirs, ours = (answer(package, code, it=it) for package, it in pairs)
        assert ours == theirs, "\n".join([*self.history[-12:], repr(self.theirs), code])

    def do(self, code):
        self.history.append(code)
        self.ask(code)


def written(move):
    return f"Move({move.from_square}, {move.to_square}, {move.promotion}, {move.drop})"


STATE = """it  it.turn  it.castling_rights  it.ep_square  it.halfmove_clock  it.fullmove_number
it.promoted  it.chess960  it.occupied_co  it.legal_moves  it.outcome()"""

QUESTIONS = """str(it)  it.pawns  it.knights  it.bishops  it.rooks  it.queens  it.kings  it.occupied
it.pseudo_legal_moves  it.ply()  it.peek()  it.root()  it.mirror()  it.status()  it.is_valid()
it.checkers()  it.checkers_mask()  it.is_check()  it.was_into_check()  it.is_checkmate()
it.is_stalemate()  it.is_variant_end()  it.is_variant_win()  it.is_variant_loss()
it.is_variant_draw()  it.is_insufficient_material()  it.has_insufficient_material({color})
it.is_fifty_moves()  it.is_seventyfive_moves()  it.is_repetition({small})
it.is_fivefold_repetition()  it.can_claim_fifty_moves()  it.can_claim_threefold_repetition()
it.can_claim_draw()  it.outcome(claim_draw=True)  it.result(claim_draw={flag})  it.is_game_over()
it.clean_castling_rights()  it.has_castling_rights({color})  it.castling_xfen()
it.has_kingside_castling_rights({color})  it.has_queenside_castling_rights({color})
it.has_chess960_castling_rights()  it.castling_shredder_fen()  it.has_legal_en_passant()
it.has_pseudo_legal_en_passant()  it.fen(shredder={flag}, en_passant={spec}, promoted={choice})
it.shredder_fen()  it.board_fen(promoted={choice})  it.epd(en_passant={spec})
it.chess960_pos(ignore_turn={flag}, ignore_castling={color}, ignore_counters={choice})
it.unicode(invert_color={flag}, borders={choice}, orientation={color})  it.king({color})
it.pieces({role}, {color})  it.pieces_mask({role}, {color})  it.piece_at({square})
it.piece_type_at({square})  it.color_at({square})  it.piece_map(mask={mask})  it.attacks({square})
it.attacks_mask({square})  it.attackers({color}, {square})  it.pin({color}, {square})
it.attackers_mask({color}, {square}, {mask})  it.is_attacked_by({color}, {square}, [{other}])
[it.is_pinned({color}, square) for square in SQUARES]  it.pin_mask({color}, {square})
it.generate_legal_moves({mask}, ~{mask2})  it.generate_pseudo_legal_moves({mask}, {mask2})
it.generate_legal_captures()  it.generate_pseudo_legal_captures(to_mask={mask})
it.generate_legal_ep()  it.generate_pseudo_legal_ep({mask})  it.generate_castling_moves(~0, {mask})
it.copy(stack={small})  it.copy(stack={small}).root()  copy.deepcopy(it)  it == it.copy()
it == it.root()  it == BaseBoard(it.board_fen())  pickle.loads(pickle.dumps(it)).root()
it.transform(flip_horizontal).board_fen()  it.transform(shift_up).castling_rights
type(it)(it.fen(), chess960=it.chess960)
it.from_epd(it.epd() + ' hmvc 3; c0 "a;";')
it.root().variation_san(it.move_stack)  it.find_move({square}, {other})
it.is_legal({any_move})  it.is_pseudo_legal({any_move})
it.uci(Move({square}, {other}), chess960={choice})
hash(it._transposition_key()) == hash(it.root()._transposition_key())
it.is_capture({any_move})  it.is_zeroing({any_move})  it.is_castling({any_move})"""

OF_A_PSEUDO_LEGAL_MOVE = """{move} in it.legal_moves  {move} in it.pseudo_legal_moves
it.is_into_check({move})  it.is_capture({move})  it.is_en_passant({move})  it.is_zeroing({move})
it.is_kingside_castling({move})  it.is_queenside_castling({move})  it.parse_uci(str({move}))
it.parse_san(str({move}))  it.xboard({move})  it.parse_uci(it.uci({move}, chess960={flag}))"""

OF_A_LEGAL_MOVE = """it.san({move})  it.lan({move})  it.gives_check({move})
it.is_irreversible({move})
it.parse_san(it.san({move}))  it.parse_san(it.lan({move}))  it.parse_xboard(it.xboard({move}))
it.parse_san(it.san({move})[1:])  it.parse_san(it.san({move})[:1] + square_name({move}.to_square))
it.find_move({move}.from_square, {move}.to_square)
Board.epd(it, bm=it.legal_moves, sm={move}, pv=[{move}]).partition(" bm ")[2]"""

OF_A_VARIANT = {
    "3check": "it.remaining_checks",
    "crazyhouse": """it.pockets  len(it.pockets[{color}])  it.pockets[{color}].count({role})
it.legal_drop_squares()  it.generate_legal_drops({mask})  it.generate_pseudo_legal_drops({mask})""",
}

EDITS = """it.set_piece_at({square}, Piece({role}, {color}))  it.remove_piece_at({square})
it.set_piece_at({square}, Piece({role} % 5 + 1, {color}), promoted=True)  it.turn = {color}
it.castling_rights &= ~{mask}  it.set_castling_fen({rights})  it.ep_square = None
it.halfmove_clock = {clock}  it.fullmove_number = {small} + 1  it.apply_mirror()  it.reset()
it.apply_transform(flip_horizontal)  it.set_chess960_pos({number})  it.push(Move.null())
it.set_piece_map(it.piece_map(mask={mask} | it.kings))  it.set_board_fen(it.root().board_fen())
it.set_fen(it.fen())  it.set_epd(it.epd())  it.reset_board()"""

VARIANT_EDITS = {
    "3check": "it.remaining_checks[{color}] = {small}",
    "crazyhouse": """it.pockets[{color}].add({role} % 5 + 1)  it.pockets[{color}].remove({role})
it.pockets[{color}] = variant.CrazyhousePocket("pn")  it.pockets[{color}].reset()""",
}


def calls(text):
    return text.replace("\n", "  ").split("  ") if text else []


def arguments(rng):
    square, other = rng.randrange(64), rng.randrange(64)
    return {
        "color": rng.choice([True, False]),
        "flag": rng.choice([True, False]),
        "choice": rng.choice([True, False, None]),
        "spec": repr(rng.choice(["legal", "fen", "xfen"])),
        "rights": repr(rng.choice(["KQkq", "Kq", "-", "HAb", "Gk"])),
        "small": rng.randrange(4),
        "clock": rng.choice([0, 97, 99, 148]),
        "number": rng.randrange(960),
        "role": rng.randrange(1, 7),
        "square": square,
        "other": other,
        "mask": rng.getrandbits(64),
        "mask2": rng.getrandbits(64),
        "any_move": f"Move({square}, {other}, {rng.choice([None, None, None, 5, 6])})",
    }


def question(twins, rng, share):
    """Compares the state, and this share of all questions."""
    board = twins.theirs
    asked = [(QUESTIONS, None), (OF_A_VARIANT.get(board.uci_variant), None)]
    for text, moves in [
        (OF_A_PSEUDO_LEGAL_MOVE, list(board.pseudo_legal_moves)),
        (OF_A_LEGAL_MOVE, list(board.legal_moves)),
    ]:
        if moves:
            asked.append((text, written(pick(board, moves, rng))))
    twins.ask(f"[{', '.join(calls(STATE))}]")
    for text, move in asked:
        for call in calls(text):
            if rng.random() < share:
                twins.ask(call.format(move=move, **arguments(rng)))


def pick(board, moves, rng):
    """Prefers the rare kinds of move, and those that lead to repetitions."""
    rare = [it for it in moves if board.is_castling(it) or board.is_en_passant(it) or it.promotion]
    if len(board.move_stack) > 1 and board.halfmove_clock > 3:
        last = board.move_stack[-2]
        rare += [it for it in moves if it == chess.Move(last.to_square, last.from_square)]
    return rng.choice(rare if rare and rng.random() < 0.7 else moves)


def step(twins, rng, edits):
    """Plays a move, takes one back, or edits the board."""
    board, roll = twins.theirs, rng.random()
    moves = list(board.legal_moves)
    if roll < edits:
        edit = rng.choice(calls(EDITS) + calls(VARIANT_EDITS.get(board.uci_variant)))
        twins.do(edit.format(**arguments(rng)))
        if board.uci_variant == "racingkings":
            twins.do("it.castling_rights = 0")  # tabiya has no castling there.
        if "Move.null" not in edit:
            # To count repetitions python-chess replays the moves, which would undo the edit.
            twins.do("it.clear_stack()")
    elif roll > 0.95 or not moves:
        twins.do("it.pop()")
    else:
        move = pick(board, moves, rng)
        ways = [f"it.push({written(move)})", f"it.san_and_push({written(move)})"]
        twins.do(rng.choice([*ways, f"it.push_uci('{move}')", f"it.push_san('{board.san(move)}')"]))


def session(variant, seed, steps=120, edits=0.08, share=0.06):
    rng = random.Random(f"{variant} {seed}")
    twins = Twins(f"variant.find_variant({variant!r})()")
    if seed % 3 == 2 and variant not in ("Horde", "Racing Kings"):
        twins.do(f"it.set_chess960_pos({rng.randrange(960)})")
    for _ in range(steps):
        step(twins, rng, edits)
        question(twins, rng, share)


def placement(variant, seed, share=0.3):
    """Compares a board with a few or many pieces anywhere, which need not be valid."""
    rng = random.Random(f"{variant} {seed}")
    men = rng.choices("PNBRQpnbrq", [2, 3, 4, 2, 1] * 2, k=rng.choice([0, 1, 2, 2, 3, 3, 4, 9, 20]))
    kings = "k" if variant == "Horde" else "Kk"
    men += kings if rng.random() < 0.85 else rng.choice(["", *kings])
    board = chess.BaseBoard(None)
    for symbol, square in zip(men, rng.sample(chess.SQUARES, len(men)), strict=True):
        board.set_piece_at(square, chess.Piece.from_symbol(symbol))
    fen = f"{board.board_fen()} {rng.choice('wb')} {rng.choice(['-', '-', '-', 'KQkq'])}"
    twins = Twins(f"variant.find_variant({variant!r})({fen!r}, chess960={seed % 2 == 1})")
    twins.ask("it.status(), [it.has_insufficient_material(color) for color in COLORS]")
    question(twins, rng, share)
