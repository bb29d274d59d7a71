"""`tabiya.chess` beside python-chess, call by call."""

import inspect
import random
import re

import chess
import chess.variant
import pytest

import tabiya.chess
from comparison import PACKAGES, SCALE, Twins, answer, calls, placement, plain, session

VARIANTS = [variant.aliases[0] for variant in chess.variant.VARIANTS]
KINGS = "4k3/8/8/8/8/8/8/4K3"


def assert_same(code):
    theirs, ours = (answer(package, code) for package in PACKAGES)
    assert ours == theirs, code


@pytest.mark.parametrize("variant", VARIANTS)
def test_moves_edits_and_questions(variant):
    for seed in range(3 * SCALE):
        session(variant, seed, steps=80, share=0.04)


@pytest.mark.parametrize("variant", VARIANTS)
def test_any_placement(variant):
    for seed in range(40 * SCALE):
        placement(variant, seed, share=0.1)


def parameters(function):
    listed = inspect.signature(function).parameters.values()
    return [it.name for it in listed if it.name != "self" and it.kind != it.VAR_KEYWORD]


@pytest.mark.parametrize("module", ["", ".variant"])
def test_every_name_is_there_with_its_value_or_its_parameters(module):
    theirs, ours = (eval(f"it{module}", {"it": package}) for package in PACKAGES)
    pairs = [(theirs, ours)]
    for owner, our_owner in pairs:
        for name in dir(owner):
            value = getattr(owner, name, None)
            is_theirs = (getattr(value, "__module__", None) or "chess").startswith("chess")
            if name.startswith("_") or inspect.ismodule(value) or not is_theirs:
                continue
            own = getattr(our_owner, name)
            if inspect.isclass(value):
                pairs.append((value, own))
            elif inspect.isfunction(value) or inspect.ismethod(value):
                assert inspect.getdoc(own), name
                assert [it for it in parameters(own) if it != "operations"] == parameters(value)
            elif isinstance(value, int | str | bytes | list | dict) and name != "VARIANTS":
                assert own == value, name


def test_functions_of_squares_and_bitboards():
    rng = random.Random(1)
    for name, function in inspect.getmembers(chess, inspect.isfunction):
        kinds = {it.annotation for it in inspect.signature(function).parameters.values()}
        if not name.startswith("_") and kinds in ({"Square"}, {"Bitboard"}, {"int"}):
            for _ in range(200):
                bits = 64 if kinds == {"Bitboard"} else 6
                arguments = [rng.getrandbits(bits) for _ in parameters(function)]
                ours = getattr(tabiya.chess, name)(*arguments)
                assert plain(ours) == plain(function(*arguments)), (name, arguments)


SET_CALLS = """it  str(it)  len(it)  bool(it)  int(it)  hex(it)  list(it)  reversed(it)  it.tolist()
{square} in it  it.add({square})  it.discard({square})  it.remove({square})  it.pop()  it.mirror()
it.isdisjoint({set})  it.issubset({set})  it.issuperset({set})  it | {set}  it & {set}  it - {set}
it ^ {set}  ~it  it << {square}  it >> {square}  it |= {set}  it &= {set}  it -= {set}  it ^= {set}
it <<= 1  it >>= 1  it.update({set}, [1])  it.intersection_update({set})  it.union({set})
it.difference_update({set})  it.symmetric_difference_update({set})  it == {set}  it == list(it)
(it & BB_RANK_1).carry_rippler()  copy.copy(it)  pickle.loads(pickle.dumps(it))  it.mask = 7 << 20
SquareSet.ray({square}, 27)  SquareSet.between({square}, 27)  SquareSet.from_square({square})"""


def test_square_sets():
    rng, twins = random.Random(1), Twins("SquareSet(BB_CENTER)")
    for _ in range(1500 * SCALE):
        mask = rng.getrandbits(64)
        other = rng.choice([mask, ~mask, f"SquareSet({mask})", rng.sample(range(64), 3)])
        twins.do(rng.choice(calls(SET_CALLS)).format(square=rng.randrange(64), set=other))
        twins.ask("it.mask")


def mistyped(text, rng, alphabet):
    place = rng.randrange(len(text) + 1)
    return text[:place] + rng.choice(["", *alphabet]) + text[place + rng.randrange(2) :]


@pytest.mark.parametrize(
    ("code", "texts", "alphabet"),
    [
        ("Board({!r})", [chess.STARTING_FEN, f"{KINGS} b Kq e3 5 9"], "1 9/~kxw-'"),
        ("BaseBoard({!r})", [KINGS], "1 9/~kx\té\xa0"),
        (
            "variant.ThreeCheckBoard({!r})",
            [f"{KINGS} w - - 1+2 3 4", f"{KINGS} w - - 3 4 +1+0"],
            "1x+",
        ),
        (
            "variant.CrazyhouseBoard({!r})",
            [f"{KINGS}[Qnp] w - - 0 1", f"{KINGS}/Qp w - - 0 1"],
            "xkN~",
        ),
        (
            "Board.from_epd({!r})",
            [f'{KINGS} w - - bm Kd1 Kf1; c0 "a\\nb"; acd 3; x 1.5;'],
            ' ;"-e1',
        ),
        ("Move.from_uci({!r})", ["e2e4", "a7a8q", "N@f3", "0000"], "a1h9@kK0"),
        ("Board().parse_san({!r})", ["e4", "Nf3", "Ng1-f3+", "O-O", "e2e4", "--"], "abNK12x=+#!"),
        (
            "Board('r3k3/1P6/8/8/8/8/8/RN1NK2R w K').parse_san({!r})",
            ["bxa8=Q", "b7b8n", "Nbc3", "0-0", "e1h1"],
            "bdK1=q",
        ),
        (
            "variant.CrazyhouseBoard('k7/8/8/8/8/8/8/K7[NP] w').parse_san({!r})",
            ["N@f3", "@e4+"],
            "PQn18",
        ),
    ],
)
def test_mistyped_text_gets_the_same_answer(code, texts, alphabet):
    rng = random.Random(code)
    for _ in range(300 * SCALE):
        assert_same(code.format(mistyped(rng.choice(texts), rng, alphabet)))


def test_the_patterns_match_the_same_text():
    rng = random.Random(1)
    for name, sample in [("SAN_REGEX", "Nb1xc3=Q+"), ("FEN_CASTLING_REGEX", "KQkq")]:
        for text in (mistyped(sample, rng, "aKq1-=#") for _ in range(200)):
            assert_same(f"(it := {name}.match({text!r})) and it.groups()")


@pytest.mark.parametrize(
    "code",
    calls("""Board().pop()  Board().peek()  Board().piece_at(64)  Board().piece_at(-1)
Board().pieces(7, WHITE)  Board().pieces(PAWN, 0)  Board().pieces(PAWN, 2)  Board().is_legal(None)
Board().push(Move(E4, E5))  Board().san(Move(E4, E5))  Board().san(Move(D1, D2))  Board(None)
Board().variation_san([Move(E2, E5)])  Board.from_chess960_pos(960)  Board.empty(chess960=True)
Board().set_castling_fen("x")  Board().epd(**{"a b": 1})  Board().epd(a=1e999)  Board().epd(a=[1])
Board().epd(a=None, b=True, c=0.5, am=[])  BaseBoard.from_chess960_pos(7).chess960_pos()
BaseBoard().mirror()  BaseBoard.empty()  Board() == variant.AtomicBoard()  SquareSet().pop()
Piece.from_symbol("x")  [hash(Piece(KING, it)) for it in COLORS]
Piece(PAWN, BLACK).unicode_symbol()
Move.null().xboard()  Move(E2, E2, drop=PAWN)  bool(Move(A1, A1))  parse_square("i9")
variant.find_variant("bughouse")  variant.CrazyhouseBoard().push(Move.from_uci("N@e4"))
Board()._transposition_key()  variant.CrazyhousePocket("N")  variant.CrazyhousePocket().remove(1)
variant.CrazyhousePocket("pqn").copy()  copy.deepcopy(variant.CrazyhouseBoard().pockets)
variant.HordeBoard("8/1B6/8/8/2B5/7k/3N4/8 w").has_insufficient_material(WHITE)
variant.HordeBoard("8/1B6/8/8/2B5/5B1k/3N2B1/8 w").has_insufficient_material(WHITE)
variant.HordeBoard(None).outcome()  variant.ThreeCheckBoard("k7/8/8/8/8/8/8/K7 w - - 0+0").outcome()
Board("8/8/4P3/p5k1/2n2P2/pK2B1B1/8/8 b - f3").status()"""),
)
def test_corners(code):
    assert_same(code)


@pytest.mark.parametrize("uci", ["e2e5", "e7e5", "a1b1", "e1g1", "e1h1", "b1c3q", "N@e4", "d1d7"])
def test_an_illegal_move_is_played_and_taken_back(uci):
    twins = Twins("Board()")
    for code in [f"it.push(Move.from_uci('{uci}'))", "it", "it.pop()", "it"]:
        twins.do(code)


def test_edits_between_moves_come_back_with_pop_and_pickle():
    twins = Twins("Board()")
    for code in calls("""it.push_san("e4")  it.turn = WHITE  it.push_san("d4")  it.chess960 = True
it.halfmove_clock = 7  it.castling_rights = BB_A3  it.ep_square = H8  it.push_san("a6")"""):
        twins.do(code)
    twins.ask(
        "[(it := pickle.loads(pickle.dumps(it))).pop(), it, it.castling_rights, it.ep_square]"
    )
    for _ in range(3):
        twins.do("it.pop(), it.fen(en_passant='fen'), it.castling_rights")


def test_the_bitboards_can_be_set_one_by_one():
    twins = Twins("Board()")
    twins.do(f"it.source = Board('r3k3/8/8/8/3Q4/8/1P6/{KINGS[-3:]} w')")
    for name in calls(
        "pawns  occupied_co[WHITE]  knights  rooks  occupied  bishops  queens  kings"
    ):
        twins.do(f"it.{name} = it.source.{name}")
        twins.ask(f"it.{name}")
    twins.do("it.occupied_co[BLACK] = it.source.occupied_co[BLACK]")
    twins.ask("it, it.legal_moves, it.occupied_co[:]")


def test_the_move_stack_is_the_boards_own_list():
    twins = Twins("Board()")
    for code in calls("""it.held = it.move_stack  it.push_san("e4")  it.push_san("e5")  it.pop()
it.move_stack.append(Move.null())  it.copy().move_stack  pickle.loads(pickle.dumps(it)).move_stack
it.peek()  it.pop()  it.reset()  it.move_stack = [Move(A1, A2)]  it.pop()"""):
        twins.do(code)
        twins.ask("it.held, it.held is it.move_stack, type(it.move_stack)")


def test_the_views_name_their_moves():
    code = "repr([(it := Board('4k3/8/8/8/8/8/r7/4K3')).legal_moves, it.pseudo_legal_moves])"
    theirs, ours = (re.sub(r"0x\w+", "", str(answer(package, code))) for package in PACKAGES)
    assert ours == theirs
