//! The review page in a real browser, driven through the DevTools protocol with scripts turned off.

use std::{
    io::{BufRead, BufReader},
    process::{Child, ChildStdout, Stdio},
};

use serde_json::{Value, json};

use super::*;

const GAMES: &str = r#"[White "<img src=x.png>Ada"]
[Black "AVeryLongNameWithoutASpaceThatMustNotMakeThePageWiderThanAPhoneIs"]

1. e4 { </p><style>*{display:none </style> } e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0

[White "Bo"]

1. f3 e5 2. g4 Qh4# 0-1"#;

struct Browser {
    process: Child,
    replies: BufReader<ChildStdout>,
    session: Value,
    calls: u64,
    requests: Vec<String>,
    _folder: Folder,
}

impl Browser {
    fn with_page(width: u32, height: u32) -> Browser {
        let folder = Folder::new();
        assert_eq!(folder.run("pgn review --depth 4 -o page.html", GAMES).status, 0);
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
        browser.call("Emulation.setScriptExecutionDisabled", json!({ "value": true }));
        browser.call("Network.enable", json!({}));
        browser.call("Page.navigate", json!({ "url": url }));
        while browser.value("document.readyState + document.title") != "completeGame review" {}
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

    /// The caption under each game's board.
    fn captions(&mut self) -> Vec<String> {
        let shown = "[...document.querySelectorAll('.frame p')].filter(it => it.offsetHeight)";
        serde_json::from_value(self.value(&format!("{shown}.map(it => it.innerText)"))).unwrap()
    }

    #[track_caller]
    fn shows(&mut self, starts: [&str; 2]) {
        let captions = self.captions();
        let is_right = captions.iter().zip(starts).all(|(caption, it)| caption.starts_with(it));
        assert!(is_right && captions.len() == 2, "{captions:?}");
    }

    fn press(&mut self, key: &str) {
        for kind in ["keyDown", "keyUp"] {
            self.call("Input.dispatchKeyEvent", json!({ "type": kind, "key": key }));
        }
    }

    /// Scrolls to an element and clicks at its place, which another may cover.
    fn click(&mut self, selector: &str) {
        let place = self.value(&format!(
            "it = document.querySelector('{selector}'); it.scrollIntoView({{ block: 'end' }});
             it = it.getBoundingClientRect(); [it.x + it.width / 2, it.y + it.height / 2]"
        ));
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({
                "type": kind, "x": place[0], "y": place[1], "button": "left", "clickCount": 1
            });
            self.call("Input.dispatchMouseEvent", event);
        }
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
fn the_board_steps_by_keys_moves_and_graph_on_a_desktop_and_a_phone() {
    for (width, height) in [(1280, 800), (320, 640)] {
        let mut browser = Browser::with_page(width, height);
        browser.shows(["Press", "Press"]);
        browser.click(".moves .g1-2");
        browser.shows(["1... e5", "Press"]);
        let scrolled = browser.value("scrollY");
        browser.press("ArrowRight");
        browser.shows(["2. Qh5", "Press"]);
        browser.press("ArrowLeft");
        browser.press("ArrowLeft");
        browser.shows(["1. e4", "Press"]);
        assert_eq!(browser.value("scrollY"), scrolled);

        browser.click(".chart .g1-6");
        browser.shows(["3... Nf6?? Blunder", "Press"]);
        assert!(browser.captions()[0].contains("Allows mate in 1"));
        let board = "document.querySelector('#g1-6 + .frame svg')";
        let arrows = format!("{board}.querySelectorAll('[transform*=rotate]').length");
        assert_eq!(browser.value(&arrows), 2);
        let top = browser.value(&format!("{board}.getBoundingClientRect().top"));
        assert!(top.as_f64().unwrap() > -1.0, "the board is out of sight");
        browser.click("#g1-6 + .frame nav :nth-child(3)");
        browser.click(".moves .g2-3");
        browser.press("ArrowRight");
        browser.shows(["4. Qxf7#", "2... Qh4#"]);

        let page = "document.documentElement";
        assert_eq!(browser.value(&format!("{page}.scrollWidth - {page}.clientWidth")), 0);
        let text = browser.value("document.body.innerText").to_string();
        assert!(text.contains("<img src=x.png>Ada") && text.contains("</p><style>"), "{text}");
        assert_eq!(browser.requests.len(), 1, "{:?}", browser.requests);
    }
}
