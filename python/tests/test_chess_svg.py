import itertools
from xml.etree import ElementTree

import chess.svg
import pytest

from tabiya.chess import A1, BLACK, E2, E4, H8, Board, Move, Piece, svg


def classed(picture, name):
    elements = ElementTree.fromstring(picture).iter()
    return [it.attrib for it in elements if name in it.get("class", "").split()]


@pytest.mark.parametrize(
    ("coordinates", "borders"), list(itertools.product([True, False], repeat=2))
)
def test_the_measures_are_python_chess_s(coordinates, borders):
    theirs, ours = (
        ElementTree.fromstring(it.board(size=300, coordinates=coordinates, borders=borders)).attrib
        for it in (chess.svg, svg)
    )
    assert ours == theirs


def test_every_mark_is_drawn_in_its_colour():
    picture = svg.board(
        Board(),
        orientation=BLACK,
        lastmove=Move(E2, E4),
        check=H8,
        arrows=[(A1, A1), svg.Arrow(E2, E4, color="#0000cc80")],
        fill={A1: "pink"},
        squares=[E4],
        colors={"square light lastmove": "#abcdef", "arrow green": "lime"},
    )
    assert [(it["x"], it["y"]) for it in classed(picture, "check")] == [("0", "700")]
    assert [it["fill"] for it in classed(picture, "lastmove")] == ["#abcdef"] * 2
    assert classed(picture, "fill")[0]["fill"] == "pink"
    assert classed(picture, "circle")[0]["stroke"] == "lime"
    assert classed(picture, "arrow")[0]["stroke"] == "#0000cc"
    assert (picture.count('<use href="#white'), picture._repr_svg_()) == (16, picture)
    assert svg.board(squares=1 << E4) == svg.board(squares=[E4]) != svg.board()
    assert svg.board(orientation=BLACK, flipped=True) == svg.board()
    assert classed(svg.piece(Piece.from_symbol("q"), size=30), "queen")[0]["id"] == "black-queen"


def test_coordinates_can_stand_on_the_squares():
    picture = svg.board(coordinates="inside", colors={"square dark": "teal"})
    assert 'viewBox="0 0 360 360"' in picture
    assert picture.count("<text") == 2 * picture.count('fill="teal">') == 16


def test_text_stays_text():
    evil = '"/><script>&</style>'
    picture = svg.board(
        style=evil, fill={A1: evil}, arrows=[svg.Arrow(0, 1, color=evil)], size=evil
    )
    assert ElementTree.fromstring(picture)[0].text == classed(picture, "fill")[0]["fill"] == evil


@pytest.mark.parametrize("text", ["Ga1", "Rb2c3", "h8", "Ya1a1", "Bb1b8"])
def test_arrows_agree(text):
    theirs, ours = (it.Arrow.from_pgn(text) for it in (chess.svg, svg))
    assert (repr(ours), str(ours)) == (repr(theirs), str(theirs))


def test_the_pieces_are_described_and_have_ids():
    def parts(picture):
        root = ElementTree.fromstring(picture)
        ids = {it.get("id") for it in root.iterfind("{*}defs/{*}g")}
        uses = sorted(it.get("href") for it in root.iterfind(".//{*}use"))
        return root.findtext("{*}desc/{*}pre"), ids, uses

    fen = "4k3/8/8/8/8/8/PP6/4K3 w - - 0 1"
    assert parts(svg.board(Board(fen))) == parts(chess.svg.board(chess.Board(fen)))
    assert parts(svg.board()) == (None, set(), [])


def test_a_wrong_argument_is_named_in_the_caller_s_terms():
    with pytest.raises(TypeError, match="colour in fill"):
        svg.board(fill={A1: None})
    with pytest.raises(IndexError):
        svg.board(check=64)
