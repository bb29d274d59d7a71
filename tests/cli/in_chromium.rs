//! The web page in a real browser, driven through the DevTools protocol.

use std::{
    io::{BufRead, BufReader},
    process::{Child, ChildStdout, Stdio},
};

use serde_json::{Value, json};

use super::*;

const GAMES: &str = r#"[White "<img src=x.png>Ada"]
[Black "AVeryLongNameWithoutASpaceThatMustNotMakeThePageWiderThanAPhoneIs"]

1. e4 { </p><style>*{display:none </style> } e5 2. Qh5 Nc6 3. Bc4 Nf6 (3... Qe7 4. d3) 4. Qxf7# 1-0

[White "Bo"]

1. f3 e5 2. g4 d6 3. a3 Qh4# *"#;

struct Browser {
    process: Child,
    replies: BufReader<ChildStdout>,
    session: Value,
    calls: u64,
    requests: Vec<String>,
    _folder: Folder,
}

impl Browser {
    fn with_page(width: u32, height: u32, has_scripts: bool) -> Browser {
        Browser::with_output_of("pgn review --depth 4", GAMES, (width, height), has_scripts)
    }

    fn with_output_of(command: &str, games: &str, size: (u32, u32), has_scripts: bool) -> Browser {
        let (folder, (width, height)) = (Folder::new(), size);
        assert_eq!(folder.run(&format!("{command} -o page.html"), games).status, 0);
        let url = format!("file://{}/page.html", folder.0.path().display());
        // The protocol runs over descriptors 3 and 4. No host's name resolves.
        let start = "exec timeout 300 chromium --headless --no-sandbox --user-data-dir=profile \
            --disable-background-networking --host-resolver-rules='MAP * ~NOTFOUND' \
            --remote-debugging-pipe 3<&0 4>&1 </dev/null >log 2>&1";
        let mut shell = Command::new("sh");
        shell.args(["-c", start]).current_dir(&folder.0);
        let mut process = shell.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        let (session, requests) = (Value::Null, Vec::new());
        let mut browser =
            Browser { process, replies, session, calls: 0, requests, _folder: folder };
        let tab = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let tab = json!({ "targetId": tab["targetId"], "flatten": true });
        browser.session = browser.call("Target.attachToTarget", tab)["sessionId"].take();
        let window =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        browser.call("Emulation.setDeviceMetricsOverride", window);
        browser.call("Emulation.setScriptExecutionDisabled", json!({ "value": !has_scripts }));
        browser.call("Network.enable", json!({}));
        browser.call("Page.navigate", json!({ "url": url }));
        while browser.value("document.readyState == 'complete' && document.title != ''") != true {}
        browser
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut call = json!({ "id": self.calls, "method": method, "params": params });
        if !self.session.is_null() {
            call["sessionId"] = self.session.clone();
        }
        write!(self.process.stdin.as_ref().unwrap(), "{call}\0").unwrap();
        loop {
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes).unwrap();
            bytes.pop().expect("chromium is not installed, or has ended");
            let mut reply: Value = serde_json::from_slice(&bytes).unwrap();
            if reply["method"] == "Network.requestWillBeSent" {
                self.requests.push(reply["params"]["request"]["url"].to_string());
            } else if reply["id"] == self.calls {
                assert!(reply["error"].is_null(), "{reply}");
                return reply["result"].take();
            }
        }
    }

    fn value(&mut self, expression: &str) -> Value {
        let params = json!({ "expression": expression, "returnByValue": true });
        let mut reply = self.call("Runtime.evaluate", params);
        assert!(reply["exceptionDetails"].is_null(), "{reply}");
        reply["result"]["value"].take()
    }

    /// Checks how the caption under a game's board starts, and that the board and any marked move
    /// are in sight.
    #[track_caller]
    fn shows(&mut self, game: u32, start: &str) {
        let caption =
            self.value(&format!("document.querySelector('#game-{game} .caption').innerText"));
        assert!(caption.as_str().unwrap().starts_with(start), "{caption}");
        let is_seen = format!(
            "[...document.querySelectorAll('#game-{game} :is(.board, .current, .caption a)')].every(it => {{
                const box = it.getBoundingClientRect();
                const at = y => it.contains(document.elementFromPoint(box.x + box.width / 2, y));
                return !box.height || at(box.top + 3) && at(box.bottom - 3);
            }})"
        );
        assert_eq!(self.value(&is_seen), true, "at {caption}");
    }

    /// Where a game's board has these pieces, or its arrows.
    fn drawn(&mut self, game: u32, selector: &str) -> Vec<String> {
        let paths = format!("[...document.querySelectorAll('#game-{game} .board {selector}')]");
        serde_json::from_value(self.value(&format!("{paths}.map(it => it.getAttribute('d'))")))
            .unwrap()
    }

    /// Lets the page see where it has been scrolled to.
    fn wait_for_frames(&mut self) {
        let frames = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done))))";
        self.call("Runtime.evaluate", json!({ "expression": frames, "awaitPromise": true }));
    }

    fn press(&mut self, key: &str) {
        for kind in ["keyDown", "keyUp"] {
            self.call("Input.dispatchKeyEvent", json!({ "type": kind, "key": key }));
        }
    }

    /// Scrolls to an element and clicks at its place, which another may cover.
    fn click(&mut self, selector: &str) {
        let element = format!("document.querySelector('{selector}')");
        self.value(&format!("{element}.scrollIntoView({{ block: 'nearest' }})"));
        self.wait_for_frames();
        let place = self.value(&format!(
            "it = {element}.getBoundingClientRect(); [it.x + it.width / 2, it.y + it.height / 2]"
        ));
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({
                "type": kind, "x": place[0], "y": place[1], "button": "left", "clickCount": 1
            });
            self.call("Input.dispatchMouseEvent", event);
        }
        self.wait_for_frames();
    }

    /// The page fits the window's width, has people's text as text, and has fetched nothing.
    fn is_tidy(&mut self) {
        let page = "document.documentElement";
        assert_eq!(self.value(&format!("{page}.scrollWidth - {page}.clientWidth")), 0);
        let text = self.value("document.body.textContent").to_string();
        assert!(text.contains("<img src=x.png>Ada") && text.contains("</p><style>"), "{text}");
        assert_eq!(self.requests.len(), 1, "{:?}", self.requests);
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // It ends when its pipe closes.
        drop(self.process.stdin.take());
        let _ = self.process.wait();
    }
}

#[test]
#[ignore = "needs chromium"]
fn every_line_is_played_through_on_a_desktop_and_a_phone() {
    const BLACK_KING: &str = r##"[marker-mid="url(#k)"]"##;
    for (width, height) in [(1280, 600), (320, 640)] {
        let mut browser = Browser::with_page(width, height, true);
        browser.click("nav li:nth-child(1) a");
        browser.press("ArrowRight");
        browser.shows(1, "1. e4");
        browser.click("#game-1 .caption");
        browser.press("ArrowRight");
        browser.shows(1, "1... e5");
        assert_eq!(browser.drawn(1, BLACK_KING), ["M1 1 400 0 1 1"]);
        browser.click("#game-1 [name=turn]");
        assert_eq!(browser.drawn(1, BLACK_KING), ["M1 1 300 700 1 1"]);

        browser.click("#game-1 circle.Blunder");
        browser.shows(1, "3... Nf6?? Blunder");
        assert!(browser.drawn(1, ".arrow").is_empty());
        browser.click("#game-1 .caption a");
        assert_eq!(browser.drawn(1, r##"[marker-mid="url(#Q)"]"##), ["M1 1 200 600 1 1"]);
        browser.click("#game-1 .caption .better a");
        browser.press("ArrowRight");
        browser.shows(1, "3... Nf6?? Blunder");
        assert_eq!(browser.value("document.querySelector('.caption .current').innerText[0]"), "4");
        browser.press("ArrowLeft");
        browser.press("ArrowLeft");
        browser.shows(1, "3. Bc4");
        assert_eq!(browser.drawn(1, ".arrow").len(), 2, "the move played and the better one");
        browser.value("document.querySelector('#game-1 .caption a + a').focus()");
        browser.press("Enter");
        browser.shows(1, "3... Qe7");
        browser.press("ArrowLeft");
        browser.click("#game-1 .line a");
        browser.press("ArrowRight");
        browser.shows(1, "4. d3");

        // The keys go to the game in sight.
        browser.click("nav li:nth-child(2) a");
        browser.press("ArrowRight");
        browser.shows(2, "1. f3");
        for expected in ["2. g4??", "3. a3??", "2. g4??"] {
            browser.click("#game-2 .white button.Blunder");
            browser.shows(2, expected);
        }
        browser.is_tidy();
    }
}

#[test]
#[ignore = "needs chromium"]
fn the_page_reads_without_scripts() {
    let mut browser = Browser::with_page(320, 640, false);
    let verdict = "document.querySelector('#game-1 .verdict:has(.Blunder)')";
    browser.value(&format!("{verdict}.scrollIntoView()"));
    assert!(
        browser.value(&format!("{verdict}.firstChild.getBoundingClientRect().height")).as_f64()
            > Some(100.0)
    );
    assert!(
        browser.value(&format!("{verdict}.textContent")).to_string().contains("Allows mate in 1")
    );
    assert_eq!(browser.value("document.querySelector('.board')"), Value::Null);
    browser.is_tidy();
}

#[test]
#[ignore = "needs chromium"]
fn a_printed_crosstable_has_every_column() {
    const A4_WITHOUT_MARGINS: (u32, u32) = (680, 1009);
    for players in [10, 24] {
        let pairs = (0..players).flat_map(|white| (0..white).map(move |black| (white, black)));
        let name = |player: u8| format!("Wojtaszek{}, Radoslaw Maria", char::from(b'a' + player));
        let game = |(white, black)| {
            format!("[White \"{}\"]\n[Black \"{}\"]\n\n1. e4 1/2-1/2\n\n", name(white), name(black))
        };
        let games: String = pairs.map(game).collect();
        let mut browser =
            Browser::with_output_of("pgn crosstable", &games, A4_WITHOUT_MARGINS, true);
        browser.call("Emulation.setEmulatedMedia", json!({ "media": "print" }));
        let last = "document.querySelector('th:last-child')";
        assert_eq!(browser.value(&format!("{last}.textContent")), players.to_string());
        let edge = browser.value(&format!("{last}.getBoundingClientRect().right"));
        assert!((500.0..=680.0).contains(&edge.as_f64().unwrap()), "{players} players: {edge}");
    }
}
