//! The full-screen programs on a real terminal of 80x24.

use std::{thread, time::Duration};

use super::*;

struct Tmux(Folder);

impl Tmux {
    /// Runs `tabiya` with these arguments, and then says whether the terminal's modes are as before.
    fn start(folder: Folder, variables: &str, arguments: &str) -> Tmux {
        let script = format!(
            "modes=$(stty -g)
             XDG_DATA_HOME=$PWD {variables} sh -c 'echo $$ >pid; exec \"$0\" {arguments}' '{TABIYA}'
             echo status $?; [ \"$modes\" = \"$(stty -g)\" ] && echo same modes; sleep 300"
        );
        folder.write("script", &script);
        let tmux = Tmux(folder);
        tmux.run(&["-f", "/dev/null", "new-session", "-d", "-x", "80", "-y", "24", "sh script"]);
        tmux
    }

    fn run(&self, arguments: &[&str]) -> String {
        let mut tmux = Command::new("tmux");
        let done =
            tmux.args(["-u", "-S", "socket"]).args(arguments).current_dir(&self.0.0).output();
        String::from_utf8(done.expect("tmux is not installed").stdout).unwrap()
    }

    fn keys(&self, keys: &str) {
        self.run(&["send-keys"].into_iter().chain(keys.split(' ')).collect::<Vec<_>>());
    }

    /// Clicks a square, with White at the bottom.
    fn click(&self, square: &str) {
        let [file, rank] = square.as_bytes() else { panic!() };
        let place = format!("\x1b[<0;{};{}", 5 + 6 * (file - b'a'), 2 + 3 * (b'8' - rank));
        self.run(&["send-keys", "-l", &format!("{place}M{place}m")]);
    }

    /// The bound only keeps a failure from hanging.
    #[track_caller]
    fn wait_for(&self, text: &str) {
        for _ in 0..1200 {
            if self.run(&["capture-pane", "-p"]).contains(text) {
                return;
            }
            thread::sleep(Duration::from_millis(50));
        }
        panic!("no {text:?} in:\n{}", self.run(&["capture-pane", "-p"]));
    }

    #[track_caller]
    fn is_restored(&self) {
        self.wait_for("status 0\nsame modes");
        let modes = "#{alternate_on} #{mouse_any_flag} #{cursor_flag}";
        assert_eq!(self.run(&["display-message", "-p", modes]), "0 0 1\n");
    }
}

impl Drop for Tmux {
    fn drop(&mut self) {
        self.run(&["kill-server"]);
    }
}

fn with_game() -> Folder {
    let folder = Folder::new();
    folder.write("game.pgn", "1. e4 e5 2. Nf3 *");
    folder
}

#[test]
#[ignore = "needs tmux"]
fn a_game_is_edited_by_mouse_and_paste_without_colour_and_saved_on_leaving() {
    let tmux = Tmux::start(with_game(), "NO_COLOR=1", "view game.pgn");
    tmux.wait_for("Nf3");
    tmux.keys("Right");
    tmux.click("c7");
    tmux.click("c5");
    tmux.keys("\\;");
    tmux.run(&["set-buffer", "Sharp,\nso quick", ";", "paste-buffer", "-p"]);
    tmux.keys("Enter q");
    tmux.wait_for("Save the edits?");
    let screen = tmux.run(&["capture-pane", "-p", "-e"]);
    assert!(screen.contains("(p)") && !screen.contains("8;5;"), "{screen}");
    assert_eq!(tmux.0.read("game.pgn"), "1. e4 e5 2. Nf3 *");
    tmux.keys("y");
    tmux.is_restored();
    assert!(tmux.0.read("game.pgn").contains("(1... c5 { Sharp, so quick })"));
}

#[test]
#[ignore = "needs tmux"]
fn a_signal_restores_the_terminal_and_keeps_the_edits_elsewhere() {
    let tmux = Tmux::start(with_game(), "", "view game.pgn");
    tmux.wait_for("Nf3");
    tmux.keys("Space d4 Enter");
    tmux.wait_for("not saved");
    let kill = format!("kill {}", tmux.0.read("pid"));
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    tmux.is_restored();
    assert!(tmux.0.read("tabiya/unsaved/edited.pgn").contains("(1. d4)"));
    assert_eq!(tmux.0.read("game.pgn"), "1. e4 e5 2. Nf3 *");
}

#[test]
#[ignore = "needs tmux"]
fn a_finished_game_leads_to_its_review_and_to_a_rematch() {
    let tmux = Tmux::start(Folder::new(), "", "play --white Ann --black Bob");
    tmux.wait_for("White to move");
    tmux.run(&["set-buffer", "f3\ne5\ng4\nQh4\n", ";", "paste-buffer", "-p"]);
    tmux.wait_for("Checkmate!");
    tmux.keys("C-r");
    tmux.wait_for("2. g4?? Allows mate in 1");
    tmux.keys("Enter q n C-g");
    tmux.wait_for("Bob (white)");
    tmux.keys("C-c");
    tmux.is_restored();
}

#[test]
#[ignore = "needs tmux"]
fn after_a_kill_the_game_resumes_on_a_clean_screen() {
    let again = format!(
        "play --variant crazyhouse' '{TABIYA}'; echo LEFT OVER; XDG_DATA_HOME=$PWD sh -c 'exec \"$0\" play"
    );
    let tmux = Tmux::start(Folder::new(), "", &again);
    tmux.wait_for("White to move");
    tmux.keys("e4 Enter d5 Enter exd5 Enter Qxd5 Enter");
    tmux.wait_for("2. exd5     Qxd5");
    let kill = format!("kill -9 {}", tmux.0.read("pid"));
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    tmux.wait_for("Resumed");
    assert!(!tmux.run(&["capture-pane", "-p"]).contains("OVER"));
    tmux.keys("Tab");
    tmux.click("e4");
    tmux.wait_for("3. @e4");
}

#[test]
#[ignore = "needs tmux"]
fn a_drill_is_played_to_its_end() {
    let tmux = Tmux::start(with_game(), "", "drill game.pgn");
    tmux.wait_for("Repertoire, 1 left");
    tmux.click("e2");
    tmux.click("e4");
    tmux.keys("Nf3 Enter Enter");
    tmux.is_restored();
    tmux.wait_for("1 solved, 0 missed. Nothing is due for 3 days.");
}
