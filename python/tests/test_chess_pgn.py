"""`tabiya.chess.pgn` beside python-chess, on seeded random texts and edits."""

import copy
import io
import logging
import pickle
import random
import re

import chess
import chess.engine
import chess.pgn
import chess.svg
import chess.variant
import pytest

import tabiya.chess
import tabiya.chess.engine
import tabiya.chess.pgn
import tabiya.chess.svg

BOTH = [chess, tabiya.chess]

TAGS = [
    *['[White "Ada"]', '[Event "a \\"b\\""]', '[Result "1-0"]', '[Result "*"]', '[X\t"é"] '],
    *['[A "1"][B "2"]', "[broken", '[_a "b"]', ' [Late "x"]', "", " ", "% escape", "; remark"],
    *['[Variant "Chess960"]', '[Variant "wild/1"]', '[Variant "Bughouse"]', '[FEN "8/8 w"]'],
    '[FEN "r3k2r/1P6/8/8/8/8/6p1/R3K2R b KQkq - 3 20"]',
    '[FEN "4k3/8/8/8/8/8/8/R5K1 w Q - 0 1"]',
]
NOISE = [
    *["(", ")", "()", "{", "}", "{}", "{ a }", "{a\n\n%b }", "{  é\udce9\u2003}", ";{", "\n%e4"],
    *["$1", "$300", "!", "?!", "!!!", "+-", "1-0", "1/2-1/2", "*", "--", "Z0", "0000", "0-0"],
    *["O-O-O", "Sf3", "e2-e4", "N@f3", "a8q", "12...", "\n", "\r\n", "\n\n", "\n\x1c\n", "\ufeff"],
]
COMMENTS = [
    *["", "a", " b ", "c\n", "d}e", "[%clk 1:02:03]", "[%clk\n0:00:01.50]", "[%clk 2:03]"],
    *["[%emt 0:00:07.]", "[%eval 0.29]", "[%eval -.5,12]", "[%eval #-3]", "[%eval #0,1]"],
    *["[%eval 1.234]", "[%eval +7]", "[%csl Ga1,Rb2]", "[%cal Ye2e4]", "[%cal a1a2]", "\u2003"],
]
VARIANTS = ["Standard"] * 6 + ["Atomic", "Crazyhouse", "Antichess", "Horde", "Three-check"]


@pytest.fixture(autouse=True)
def quiet(caplog):
    caplog.set_level(logging.CRITICAL, "chess.pgn")


def outcome(call, *arguments):
    """A result or an error, as text that is the same in both packages."""
    try:
        result = repr(call(*arguments))
    except Exception as error:
        result = f"{type(error).__name__}: {outcome(str, error)}"
    return re.sub("0x[0-9a-f]+", "", result)


def random_line(rng, board, noise):
    words = []
    while rng.random() < 0.9 and (moves := list(board.legal_moves)):
        before = board.copy(stack=False)
        words.append(board.san_and_push(rng.choice(moves)))
        if rng.random() < 0.08:
            words += ["(", *random_line(rng, before, noise), ")"]
        if rng.random() < 0.2:
            words.append(rng.choice(["$3", "?", f"{{{rng.choice(COMMENTS[5:])}}}"]))
        if rng.random() < noise:
            words.append(rng.choice(NOISE))
    return words


def random_text(rng, noise):
    variant = rng.choice(VARIANTS)
    tags = rng.choices(TAGS, k=rng.randrange(4)) if noise else ['[White "Ada"]']
    tags += [f'[Variant "{variant}"]'] * (variant != "Standard")
    words = random_line(rng, chess.variant.find_variant(variant)(), noise)
    spaces = [" "] * 8 + ["\n"] + [""] * bool(noise)
    return "\n".join([*tags, "", "".join(word + rng.choice(spaces) for word in words), "", ""])


def recorder(pgn, seed):
    """A visitor that lists its calls, and now and then answers SKIP."""
    rng, calls = random.Random(seed), []

    def method(name):
        def record(self, *arguments):
            shown = [(it.fen(), it.ply()) if hasattr(it, "fen") else str(it) for it in arguments]
            calls.append((name, shown))
            return pgn.SKIP if rng.random() < 0.05 else None

        return record

    names = [name for name in vars(chess.pgn.BaseVisitor) if re.match("begin|end|visit|hand", name)]
    methods = {name: method(name) for name in names}
    return type("Recorder", (pgn.BaseVisitor,), {**methods, "result": lambda self: calls})()


def described(game):
    return game and (game, game.errors, game.headers, str(game), game.end().board())


READERS = {
    "game": lambda pgn, file: described(pgn.read_game(file)),
    "headers": lambda pgn, file: pgn.read_headers(file),
    "skip": lambda pgn, file: pgn.skip_game(file),
    "calls": lambda pgn, file: pgn.read_game(file, Visitor=lambda: recorder(pgn, file.tell())),
    "board": lambda pgn, file: pgn.read_game(file, Visitor=pgn.BoardBuilder),
    "export": lambda pgn, file: pgn.read_game(file, Visitor=pgn.StringExporter),
    "headers visitor": lambda pgn, file: pgn.read_game(file, Visitor=pgn.Headers.builder),
    "skip visitor": lambda pgn, file: pgn.read_game(file, Visitor=pgn.SkipVisitor),
}


@pytest.mark.parametrize("reader", READERS)
def test_untidy_text_is_read_alike(reader):
    rng = random.Random(reader)
    for _ in range(60):
        text = "".join(random_text(rng, noise=0.15) for _ in range(2))[: rng.randrange(30, 600)]
        files = [io.StringIO(text, newline="") for _ in BOTH]
        while files[0].tell() < len(text):
            theirs, ours = (
                (outcome(READERS[reader], package.pgn, file), file.tell())
                for package, file in zip(BOTH, files, strict=True)
            )
            assert ours == theirs, text


def test_a_file_is_read_alike_and_can_be_sought(games_file):
    with games_file.open(encoding="utf-8") as theirs, games_file.open(encoding="utf-8") as ours:
        for _ in range(25):
            offset = ours.tell()
            assert tabiya.chess.pgn.read_headers(ours)
            ours.seek(offset)
            assert str(tabiya.chess.pgn.read_game(ours)) == str(chess.pgn.read_game(theirs))
            assert ours.tell() == theirs.tell()


def exported(package, rng, accept):
    options = {name: rng.random() < 0.8 for name in ["headers", "comments", "variations"]}
    options["columns"] = rng.choice([None, 5, 30, 80])
    if rng.random() < 0.5:
        exporter = package.pgn.StringExporter(**options)
        return accept(exporter), accept(exporter)
    file = io.StringIO()
    exporter = package.pgn.FileExporter(file, **options)
    exporter.begin_game()
    return accept(exporter), file.getvalue()


def random_step(package, rng, nodes):
    """Makes one call on one of the nodes, which may have been removed from its game."""
    node, headers = rng.choice(nodes), nodes[0].headers
    text = "".join(it + rng.choice(["", " "]) for it in rng.choices(COMMENTS, k=rng.randrange(4)))
    index, name = rng.randrange(-1, 3), rng.choice(["White", "Result", "Date", "X", "A", "a b"])
    time = rng.choice([None, -1, 0, 59.9996, 10, rng.random() * 9000])
    score = rng.choice([package.engine.Cp, package.engine.Mate])(rng.randrange(-3, 4))
    arrows = [(1, 1), (2, 9), package.svg.Arrow(5, 60, color="blue")][: rng.randrange(4)]

    def move():
        return rng.choice([*node.board().legal_moves, package.Move.null()])

    def choice():
        return rng.choice([index, rng.choice(nodes), rng.choice(nodes).move])

    def replace_move():
        if node.parent and node.is_end():
            node.move = rng.choice([*node.parent.board().legal_moves, node.move])

    queries = "board ply turn root game end next is_end is_mainline is_main_variation arrows emt"
    queries += " starts_variation mainline mainline_moves eval eval_depth clock __str__ __repr__"
    edits = "variation has_variation promote demote promote_to_main remove_variation __contains__"
    steps = [
        *[lambda: getattr(node, rng.choice(queries.split()))()] * 8,
        *[lambda: getattr(node, rng.choice(edits.split()))(choice())] * 4,
        lambda: node.parent and (node.san(), node.uci(), node.uci(chess960=True)),
        lambda: (node.board().move_stack, node.variations, sorted(node.nags), node.comment),
        lambda: (bool(node.mainline()), list(reversed(node.mainline_moves()))),
        lambda: nodes.append(node.add_variation(move(), starting_comment=text, nags=[index + 2])),
        lambda: nodes.append(node.add_main_variation(move(), comment=text)),
        lambda: nodes.append(
            node.add_line([move()][:index], comment=text.strip() or "a", nags=[1])
        ),
        lambda: nodes.append(package.pgn.ChildNode(node, move(), comment=text)),
        lambda: rng.choice([node.variations.reverse, node.variations.pop, node.nags.clear])(),
        lambda: setattr(node, "variations", node.variations[:index]),
        *[lambda: setattr(node, "comment", text)] * 3,
        replace_move,
        lambda: (node.set_clock(time), node.set_emt(time), node.comment),
        lambda: (
            (node.set_eval(time and package.engine.PovScore(score, True), index), node.comment)
            if time != 0
            else None
        ),
        lambda: (node.set_arrows(arrows), node.comment),
        lambda: (headers.update({name: text}), headers, len(headers), headers.copy()),
        lambda: (headers.pop(name, None), headers.setdefault("Site", "s"), list(headers.items())),
        lambda: exported(package, rng, rng.choice([node.accept, node.accept_subgame])),
        lambda: rng.choice([node, node.mainline()]).accept(recorder(package.pgn, index)),
        lambda: node.accept_subgame(recorder(package.pgn, index)),
        lambda: str(package.pgn.Game.from_board(node.board())),
    ]
    return rng.choice(steps)()


@pytest.mark.parametrize("seed", range(25))
def test_random_calls_agree(seed):
    text, logs = random_text(random.Random(seed), noise=0), []
    for package in BOTH:
        rng, game = random.Random(seed), package.pgn.read_game(io.StringIO(text))
        nodes = [game, *game.mainline()]
        logs.append([outcome(random_step, package, rng, nodes) for _ in range(150)] + [str(game)])
    for theirs, ours in zip(*logs, strict=True):
        assert ours == theirs


@pytest.mark.parametrize(
    "value",
    ["", "?", "-", "60", "120+1", "899", "840+1", "3600", "40/7200+30:60", "5+2d", "1:2", "*9"],
)
def test_time_controls_agree(value):
    theirs, ours = (outcome(it.pgn.Game({"TimeControl": value}).time_control) for it in BOTH)
    assert ours == theirs


def test_every_public_name_is_there():
    for name, value in vars(chess.pgn).items():
        if name.startswith("NAG_"):
            assert getattr(tabiya.chess.pgn, name) == value
        elif getattr(value, "__module__", "") == "chess.pgn" and not name.startswith("_"):
            ours = getattr(tabiya.chess.pgn, name)
            assert {it for it in dir(value) if not it.startswith("_")} <= set(dir(ours)), name


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_game_with_a_circle_is_copied_or_refused(duplicate):
    game = tabiya.chess.pgn.read_game(io.StringIO("1. Nf3 Nf6 2. Ng1 Ng8 *"))
    last = game.end()
    last.variations.append(game.next())
    twin = duplicate(game)
    assert twin[0][0][0][0][0] is twin[0] is not game[0]
    game.next().parent = last
    with pytest.raises(ValueError, match="its own ancestor"):
        duplicate(last)


@pytest.mark.parametrize(
    "read", [tabiya.Game, lambda it: tabiya.chess.pgn.read_game(io.StringIO(it))]
)
@pytest.mark.parametrize("is_main", [True, False])
def test_a_circle_is_refused_by_what_would_never_end(read, is_main):
    game = read("1. Nf3 Nf6 2. Ng1 Ng8 *" if is_main else "1. Nf3 Nf6 2. Ng1 Ng8 3. e4 *")
    game[0][0][0][0].variations.append(game[0])
    calls = [str, lambda it: tabiya.write_games([it], io.StringIO())]
    if is_main:
        calls += [type(game).end, lambda it: str(it.mainline()), lambda it: list(it.mainline())]
    for call in calls:
        with pytest.raises(ValueError, match="its own ancestor"):
            call(game)


def test_a_line_that_is_linked_in_twice_is_no_circle():
    game = tabiya.chess.pgn.read_game(io.StringIO("Nf3 Nf6 Ng1 Ng8 " * 200))
    game.variations.append(game[0])
    assert str(game).count("Ng8") == str(tabiya.Game(str(game))).count("Ng8") == 400
    tabiya.write_games([game], text := io.StringIO())
    assert "400. Ng1 Ng8" in " ".join(text.getvalue().split())


@pytest.mark.parametrize("name", ["write_line", "flush_current_line", "write_token"])
def test_an_exporter_is_asked_to_end_its_lines(name):
    def export(package):
        calls, base = [], package.pgn.StringExporter

        def method(self, *arguments):
            calls.append(arguments)
            getattr(base, name)(self, *arguments)

        game = package.pgn.read_game(io.StringIO("1. e4 { a comment } ( 1. d4 $1 ) e5 2. Nf3 *"))
        return game.accept(type("Own", (base,), {name: method})(columns=12)), calls

    assert export(tabiya.chess) == export(chess)
