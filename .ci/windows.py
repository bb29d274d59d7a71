"""Does the command's main jobs under Wine: windows.py TABIYA.EXE [unittest's arguments]

Wine 8 refuses to replace any file that is open, as Windows does on FAT and on network volumes.
"""

# These are tests, and of unittest, so that they need no package.
# ruff: noqa: D101, D102, D103, PT009

import concurrent.futures
import contextlib
import fcntl
import os
import signal
import struct
import subprocess
import sys
import tempfile
import termios
import threading
import time
import unittest
from collections.abc import Callable
from pathlib import Path

PROGRAM = Path(sys.argv.pop(1)).resolve()
# It only keeps a failure from hanging.
PATIENCE_SECONDS = 120


def game(white: str, notes: str = "") -> str:
    return f'[White "{white}"]\n[Black "Tobin"]\n[Result "*"]\n\n1. e4 {notes} e5 2. Nf3 *\n\n'


def windows_name(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def take_from_appdata(name: str) -> str:
    """Reads and deletes a file that the program keeps for its user."""
    users = Path(os.environ["WINEPREFIX"], "drive_c/users")
    [path] = users.glob(f"*/AppData/Roaming/tabiya/{name}")
    text = path.read_text()
    path.unlink()
    return text


class Case(unittest.TestCase):
    """Runs programs in a folder of its own, which starts with a game in a.pgn."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve()
        self.write("a.pgn", game("Ada"))

    def write(self, name: str, text: str) -> None:
        (self.folder / name).write_text(text, "utf-8")

    def read(self, name: str) -> str:
        return (self.folder / name).read_text("utf-8")

    def names(self) -> list[str]:
        return sorted(os.listdir(self.folder))

    def start(
        self, command: str, stream: int = subprocess.PIPE, program: str | Path = PROGRAM
    ) -> subprocess.Popen[str]:
        def take_terminal() -> None:
            # A job in a shell's background would inherit that Ctrl-C is ignored.
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            if os.isatty(0):
                fcntl.ioctl(0, termios.TIOCSCTTY, 0)

        process = subprocess.Popen(
            ["wine", program, *command.split()],
            cwd=self.folder,
            stdin=stream,
            stdout=stream,
            stderr=stream,
            encoding="utf-8",
            start_new_session=True,
            preexec_fn=take_terminal,
        )
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def finish(self, process: subprocess.Popen[str], text: str = "", status: int = 0) -> str:
        printed = "".join(process.communicate(text, PATIENCE_SECONDS))
        self.assertEqual(process.returncode, status, printed)
        return printed

    def tabiya(self, command: str, text: str = "", status: int = 0) -> str:
        return self.finish(self.start(command), text, status)

    def type_in(self, process: subprocess.Popen[str], text: str) -> None:
        assert process.stdin
        process.stdin.write(text)
        process.stdin.flush()

    def wait_until(self, holds: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not holds():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.02)

    def wait_for_text(self, name: str, text: str) -> None:
        self.wait_until(lambda: (self.folder / name).exists() and text in self.read(name))


class Engine(Case):
    def test_uci_with_windows_line_ends(self) -> None:
        lines = ["uci", "setoption name Threads value 2", "isready"]
        lines += ["position startpos moves f2f3 e7e5 g2g4", "go depth 3", ""]
        answers = self.tabiya("", "\r\n".join(lines)).splitlines()
        self.assertLessEqual({"uciok", "readyok", "bestmove d8h4"}, set(answers))

    def test_an_outside_engine_is_found_without_its_extension(self) -> None:
        (self.folder / "engine.exe").symlink_to(PROGRAM)
        review = self.tabiya(r"pgn review a.pgn -j 1 --depth 1 --engine .\engine")
        self.assertIn("[%eval", review)

    def test_a_killed_review_takes_its_engine_along(self) -> None:
        self.write("engine.bat", "@echo here>started\r\n:again\r\n@goto again\r\n")
        self.addCleanup(lambda: [os.kill(it, signal.SIGKILL) for it in self.engines()])
        review = self.start(r"pgn review a.pgn -j 1 --engine .\engine.bat")
        self.wait_for_text("started", "here")
        self.assertTrue(self.engines())
        review.kill()
        self.wait_until(lambda: not self.engines())

    def engines(self) -> list[int]:
        """The processes that run this folder's engine.bat."""
        found = []
        for process in Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError):
                command = (process / "cmdline").read_bytes()
                if windows_name(self.folder / "engine.bat").encode() in command:
                    found.append(int(process.name))
        return found


class Play(Case):
    def test_a_killed_game_is_resumed_and_archived(self) -> None:
        first = self.start("play --save game.pgn")
        self.type_in(first, "f3\r\ne5\r\n")
        self.wait_for_text("game.pgn", "1. f3 e5")
        self.assertIn("already playing", self.tabiya("play --save game.pgn", status=2))
        first.kill()
        first.wait()
        self.tabiya("play --save game.pgn", "g4\r\nQh4\r\n")
        [archived] = (self.folder / "game-archive").iterdir()
        self.assertIn("1. f3 e5 2. g4 Qh4#", archived.read_text())

    def test_the_default_save_is_in_appdata(self) -> None:
        self.tabiya("play --new", "d4\r\n")
        self.assertIn("1. d4", take_from_appdata("game.pgn"))


class View(Case):
    def edit(self) -> subprocess.Popen[str]:
        """Opens a.pgn on a terminal, and enters 1. d4 as a variation."""
        self.keyboard, terminal = os.openpty()
        self.addCleanup(os.close, self.keyboard)
        size = struct.pack("4H", 40, 120, 0, 0)
        fcntl.ioctl(terminal, termios.TIOCSWINSZ, size)
        view = self.start("view a.pgn --explorer a.pgn", terminal)
        os.close(terminal)
        screen = bytearray()

        def watch() -> None:
            with contextlib.suppress(OSError):
                while shown := os.read(self.keyboard, 1 << 16):
                    screen.extend(shown)

        threading.Thread(target=watch, daemon=True).start()
        self.wait_until(lambda: b"Nf3" in screen)
        os.write(self.keyboard, b" d4\r")
        self.wait_until(lambda: b"saved" in screen)
        return view

    def test_an_edit_is_saved_in_its_file(self) -> None:
        view = self.edit()
        os.write(self.keyboard, b"sq")
        self.assertEqual(view.wait(PATIENCE_SECONDS), 0)
        self.assertIn("(1. d4)", self.read("a.pgn"))

    def test_an_interrupt_keeps_the_edits_elsewhere(self) -> None:
        view = self.edit()
        view.send_signal(signal.SIGINT)
        view.wait(PATIENCE_SECONDS)
        self.assertIn("(1. d4)", take_from_appdata("unsaved/edited.pgn"))
        self.assertEqual(self.read("a.pgn"), game("Ada"))


class Outputs(Case):
    def test_a_file_is_replaced(self) -> None:
        for name in ["b.pgn", "Петров.pgn.zst", "b.zip"]:
            self.write(name, "old")
            self.tabiya(f"pgn edit a.pgn --set Site=Here -o {name}")
            self.assertIn('[Site "Here"]', self.tabiya(f"pgn fmt {name}"))
        self.assertEqual(self.names(), ["a.pgn", "b.pgn", "b.zip", "Петров.pgn.zst"])

    def test_a_file_is_replaced_once_its_reader_has_closed_it(self) -> None:
        self.write("b.pgn", game("Bo") * 20_000)
        reader = self.start("pgn filter -j 1 b.pgn")
        assert reader.stdout
        reader.stdout.readline()
        writer = self.start("pgn fmt a.pgn -o b.pgn")
        self.wait_until(lambda: any(it.stat().st_size for it in self.folder.glob("*.part")))
        time.sleep(0.2)
        reader.kill()
        self.finish(writer)
        self.assertIn("Ada", self.read("b.pgn"))

    def test_names_that_differ_in_case_are_one_file(self) -> None:
        self.assertIn("also an input", self.tabiya("pgn fmt a.pgn -o A.PGN", status=2))
        refusal = self.tabiya("pgn dedup a.pgn -o b.pgn --dropped B.pgn", status=2)
        self.assertIn("same file", refusal)
        self.assertEqual(self.names(), ["a.pgn"])

    def test_the_shell_cannot_make_an_input_the_output(self) -> None:
        (self.folder / "tabiya.exe").symlink_to(PROGRAM)
        for rest in ["a.pgn >> a.pgn", "-o a.pgn < a.pgn"]:
            shell = self.start(f"/c tabiya pgn fmt {rest}", program="cmd")
            self.assertIn("also an input", self.finish(shell, status=2))
        self.assertEqual(self.read("a.pgn"), game("Ada"))

    def test_wildcards_and_split(self) -> None:
        self.write("B.PGN", game("Con"))
        self.tabiya(rf"pgn split {windows_name(self.folder)}\*.pgn --by White -o parts")
        self.assertEqual(sorted(os.listdir(self.folder / "parts")), ["Ada.pgn", "_Con.pgn"])
        self.assertEqual(self.tabiya(r"pgn filter --count parts\*").strip(), "2")

    def test_ctrl_c_leaves_no_draft(self) -> None:
        writer = self.start("pgn filter -o b.pgn")
        self.type_in(writer, game("Bo") * 20_000)
        self.assertTrue(any(self.folder.glob("*.part")))
        writer.send_signal(signal.SIGINT)
        writer.wait(PATIENCE_SECONDS)
        self.assertEqual(self.names(), ["a.pgn"])


class Database(Case):
    def test_an_index_is_written_again_and_extended(self) -> None:
        self.write("base.pgn", game("Bo", "{" + "long " * 500 + "}") * 400)
        self.tabiya("pgn index base.pgn")
        self.assertIn("(the last", self.tabiya("pgn index base.pgn"))
        self.tabiya("pgn add a.pgn --to base.pgn")
        self.assertEqual(self.tabiya("pgn filter --count --white Ada base.pgn").strip(), "1")
        self.tabiya("pgn edit --in-place base.pgn --white Ada --set White=Di")
        self.assertEqual(self.tabiya("pgn filter --count --white Di base.pgn").strip(), "1")
        self.write("base.pgn", game("Cy"))
        self.assertIn("1 game", self.tabiya("pgn index base.pgn"))

    def test_additions_take_turns(self) -> None:
        self.write("base.pgn", game("Bo") * 2_000)
        players = ["Cy", "Di", "Ed", "Flo"]
        runs = [self.start("pgn add --to base.pgn") for _ in players]
        with concurrent.futures.ThreadPoolExecutor(len(runs)) as pool:
            list(pool.map(self.finish, runs, map(game, players)))
        self.assertEqual([it for it in players if f'"{it}"' in self.read("base.pgn")], players)
        self.assertEqual(self.names(), ["a.pgn", "base.pgn"])


if __name__ == "__main__":
    unittest.main()
