"""What the nodes of both kinds of game promise beyond python-chess: depth, memory and misuse."""

import copy
import gc
import io
import itertools
import pickle
import threading
import weakref

import pytest

import tabiya
from tabiya.chess import Move, pgn

uci = Move.from_uci
SHUFFLE = [uci(it) for it in ["g1f3", "g8f6", "f3g1", "f6g8"]]

each_class = pytest.mark.parametrize("kind", [pgn.Game, tabiya.Game])
each_clone = pytest.mark.parametrize(
    "clone",
    [copy.deepcopy, *(lambda it, p=p: pickle.loads(pickle.dumps(it, p)) for p in (0, 5))],
)


def read(text, kind=pgn.Game):
    return tabiya.Game(text) if kind is tabiya.Game else pgn.read_game(io.StringIO(text))


@each_class
def test_a_kept_board_follows_every_edit(kind):
    game = read("1. e4 e5 2. Nf3 *", kind)
    first, second, last = game.mainline()
    last.board().clear_stack()
    assert (last.board().move_stack, last.ply()) == ([uci("e2e4"), uci("e7e5"), uci("g1f3")], 3)
    first.move = uci("d2d4")
    assert last.board().move_stack[0] == uci("d2d4")
    first.move.to_square = tabiya.D3
    assert last.board().move_stack[0] == uci("d2d3")
    game.headers["FEN"] = "4k3/4p3/8/8/8/8/3P4/4K1N1 w - - 0 10"
    assert (last.board().fen(), last.ply()) == ("4k3/8/8/4p3/8/3P1N2/8/4K3 b - - 1 11", 21)
    second.parent = other = read("1. a3 *", kind).next()
    assert (last.game(), last.board().move_stack[0]) == (other.parent, uci("a2a3"))


@each_class
@each_clone
def test_a_copy_is_the_same_and_its_own(kind, clone):
    game = read("1. e4 $1 { a } { b } e5 (1... c5) (1... c6 2. d4) *", kind)
    node, removed = game.end(), game.next().variations.pop()
    node.comment, node.starting_comment, node.friend = "a {b}\nc", "before", game.next()
    twin_node, twin_removed, twin = clone([node, removed, game])
    assert (type(twin), str(twin), twin.headers) == (kind, str(game), game.headers)
    assert (twin.end(), twin_node.friend) == (twin_node, twin.next())
    assert (twin_node.comment, twin_node.starting_comment) == ("a {b}\nc", "before")
    assert (twin_removed.parent, twin_removed.next().san()) == (twin.next(), "d4")
    assert twin.next().comments == ["a", "b"]
    twin.next().nags.clear()
    assert game.next().nags == {1}


@each_clone
@pytest.mark.parametrize("comment", ["plain", "a {nested} one"])
def test_a_game_is_copied_whole_before_its_nodes_are_made(clone, comment):
    tags = '[Round "1"]\n[Round "2"]\n[Variant "Chess960"]\n\n'
    game = tabiya.Game(f"{tags}1. Nf3 {{{comment}}} Nf6 2. g3 (2. e3 $1) g6 3. Bg2 Bg7 4. O-O *")
    game.comment, game.headers["White"] = "a }", "Ada"
    twin = clone(game)
    assert (twin.headers, twin.comment, twin.next().comment) == (game.headers, "a }", comment)
    assert (str(twin), twin.moves[-1]) == (str(game), uci("e1h1"))


@each_class
def test_no_game_is_too_deep(kind):
    game = kind()
    last = game.add_line(itertools.islice(itertools.cycle(SHUFFLE), 5000))
    assert [node.ply() for node in game.mainline() if node.board().turn][-1] == 5000
    assert pickle.loads(pickle.dumps(last)).ply() == copy.deepcopy(last).ply() == 5000
    assert str(game).endswith("2500. Ng1 Ng8 *")


def test_a_chain_that_is_linked_one_way_is_freed():
    game = pgn.Game()
    last = game.add_line(SHUFFLE * 25_000)
    for node in list(game.mainline()):
        node.parent.variations.clear()
    gone = weakref.ref(game)
    del game, node, last
    assert gone() is None


@each_class
def test_removed_nodes_and_whole_games_are_freed(kind):
    game = read("1. e4 (1. d4 d5) e5 *", kind)
    removed, whole = weakref.ref(game[1].next()), weakref.ref(game)
    assert game[1].next().board().ply() == 2
    game.remove_variation(1)
    gc.collect()
    assert removed() is None
    del game
    gc.collect()
    assert whole() is None


@each_class
def test_a_loop_over_moves_follows_edits(kind):
    game, seen = read("1. e4 { a } e5 2. Nf3 Nc6 *", kind), []
    assert (len(game.mainline_moves()), game.mainline_moves()[1]) == (4, uci("e7e5"))
    for move in game.mainline_moves():
        seen.append(move.uci())
        if len(seen) == 2:
            game.next().next().add_main_variation(uci("f2f4"))
    assert (seen, game.next().comment) == (["e2e4", "e7e5", "f2f4"], "a")


def test_a_builder_may_look_at_the_game_on_the_way():
    class Peeking(pgn.GameBuilder):
        def visit_board(self, board):
            if board.ply() == 2:
                self.game.end().comment = "seen"

    game = pgn.read_game(io.StringIO("1. e4 e5 { too } 2. Nf3"), Visitor=Peeking)
    assert str(game.mainline()) == "1. e4 e5 { seen too } 2. Nf3"


def test_comments_are_a_live_list_too():
    node = read("1. e4 { a } { b } *").next()
    node.comments.append("c")
    assert (node.comment, node.comments) == ("a b c", ["a", "b", "c"])
    node.comment = "d"
    other = node.add_variation(uci("e7e5"), comment=["e", "f"], starting_comment="g")
    assert (node.comments, other.comment, other.starting_comments) == (["d"], "e f", ["g"])


def test_a_comment_splits_into_its_commands():
    text = " a [%clk 0:00:01] b [%eval 0.5,3][%emt 0:0:2] [%cal Ra1a2] [%x y] [%clk 0:00:02]"
    comment = pgn.Comment.from_pgn(text)
    assert (comment.text, comment.clock, comment.eval.white().score()) == ("a b [%x y]", 2, 50)
    assert str(comment) == "a b [%x y] [%cal Ra1a2] [%eval 0.50,3] [%emt 0:00:02] [%clk 0:00:02]"
    assert pgn.Comment.from_pgn("[%eval #0]") == pgn.Comment()
    assert pgn.Comment.from_pgn("[%eval #0]", turn=False).eval.white().score(mate_score=9) == 9


def test_a_time_control_is_written_as_it_is_read():
    game = pgn.Game()
    for value in ["-", "180+2", "40/60+1.5:30+2d"]:
        game.set_time_control(pgn.TimeControl.from_pgn(value))
        assert game.headers["TimeControl"] == value
    with pytest.raises(ValueError, match="invalid"):
        pgn.TimeControl.from_pgn("?")


def test_subclasses_make_their_own_nodes_and_text():
    class Node(pgn.GameNode):
        def add_variation(self, move, **notes):
            return Child(self, move, **notes)

    class Child(pgn.ChildNode, Node):
        pass

    class Game(pgn.Game, Node):
        pass

    class Shouting(pgn.StringExporter):
        def write_token(self, token):
            super().write_token(token.upper())

    class Counting(pgn.GameBuilder):
        def visit_move(self, board, move):
            super().visit_move(board, move)
            self.variation_stack[-1].comment = str(len(board.move_stack))

    game = pgn.read_game(io.StringIO("1. e4 (1. d4) e5"), Visitor=lambda: Counting(Game=Game))
    assert {type(it) for it in [*game.mainline(), game[1], game.add_line(SHUFFLE[:1])]} == {Child}
    text = "1. E4 { 0 } ( 1. D4 { 0 } ) ( 1. NF3 ) 1... E5 { 1 } *"
    assert game.accept(Shouting(headers=False)) == text


def test_misuse_raises():
    game = read("1. e4 e5 *")
    bare = pgn.ChildNode.__new__(pgn.ChildNode)
    for call in [bare.board, bare.ply, bare.san, bare.__str__]:
        with pytest.raises(NotImplementedError):
            call()
    with pytest.raises(AttributeError):
        pgn.GameBuilder().visit_move(game.board(), uci("e2e4"))
    with pytest.raises(TypeError, match="text mode"):
        pgn.read_game(io.BytesIO(b"1. e4"))
    game.end().variations.append("Nf3")
    with pytest.raises(TypeError):
        str(game)


def test_a_visitor_may_edit_the_game_that_it_walks():
    game = read("1. e4 (1. d4) (1. c4) e5 *")

    class Pruning(pgn.StringExporter):
        def visit_move(self, board, move):
            game.variations.clear()
            super().visit_move(board, move)

    assert game.accept(Pruning(headers=False)) == "1. e4 e5 *"


def test_threads_see_the_same_nodes():
    games = [tabiya.Game("1. " + "Nf3 Nf6 Ng1 Ng8 " * 2 + "*") for _ in range(50)]
    ends = [[] for _ in range(4)]
    threads = [
        threading.Thread(target=it.extend, args=(map(tabiya.Game.end, games),)) for it in ends
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert ends == [[game.end() for game in games]] * 4
