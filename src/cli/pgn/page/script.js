"use strict";
// Gives each game a board, once it comes near the window. A move is an element with `data-c`.
document.documentElement.className = "live";

const TINTS = { yellow: "#e8d62a", green: "#15803d", red: "#d42a20", blue: "#1d5fc4", orange: "#e8801a", cyan: "#12a5b8" };
const BUTTONS = [["first", "«", "The start"], ["back", "‹", "Back (←)"], ["forward", "›", "Forward (→)"],
  ["last", "»", "The end of the line"], ["turn", "⇅", "Turn the board (F)"]];
const KEYS = { ArrowLeft: "back", ArrowRight: "forward", f: "turn", F: "turn" };
// So many pixels from a dot of the graph, a finger or a mouse still means that dot.
const REACH = { touch: 24, mouse: 8 };
// So many pixels stay in sight from the top of the marked move, for the start of its comment.
const READ_ON = 56;

const part = (id, [x, y]) => `<path marker-mid="url(#${id})" d="M1 1 ${x} ${y} 1 1"/>`;
const tile = ([x, y], tint) => `<rect x="${x}" y="${y}" width="100" height="100" fill="${TINTS[tint]}" opacity=".5"/>`;
const changes = (move) => (move.element.dataset.c.match(/.../g) ?? []).map((it) => [it.slice(0, 2), it[2]]);

function arrow([x, y], [tipX, tipY], tint) {
  const length = Math.hypot(tipX - x, tipY - y), angle = Math.atan2(tipY - y, tipX - x) * 180 / Math.PI;
  const shape = length ? `d="M24-8H${length - 42}v-16l40 24l-40 24v-16H24z" fill="${TINTS[tint]}"`
    : `d="M44 0a44 44 0 1 1 0-.1z" stroke="${TINTS[tint]}" stroke-width="8"`;
  return `<path class="arrow" transform="translate(${x + 50} ${y + 50}) rotate(${angle})" ${shape} opacity=".8"/>`;
}

class Viewer {
  constructor(game) {
    this.game = game;
    this.list = game.querySelector(".moves");
    this.graph = game.querySelector(".graph");
    this.isFlipped = "flipped" in game.dataset;
    this.readMoves();
    const buttons = BUTTONS.map(([name, sign, title]) =>
      `<button name="${name}" title="${title}" aria-label="${title}">${sign}</button>`);
    const viewer = game.querySelector(".viewer");
    viewer.innerHTML = `<svg class="board" role="img" aria-label="The board" fill="none"></svg>
      <div class="buttons">${buttons.join("")}</div><div class="caption" aria-live="polite"></div>`;
    [this.board, this.buttons, this.caption] = viewer.children;
    this.graph?.insertAdjacentHTML("beforeend", `<line class="cursor" y2="100%"/>`);
    this.show(this.moves[0]);
  }

  readMoves() {
    this.moves = [];
    // Also leads from the copies in the caption to their moves.
    this.moveOf = new WeakMap();
    for (const element of [this.list, ...this.list.querySelectorAll("[data-c]")]) {
      const previous = this.moves.at(-1), parent = this.moves[element.dataset.p] ?? previous;
      const move = { element, parent, children: [] }, verdict = element.closest(".verdict p");
      // A verdict stands right after its faulty move. Its lines are no part of the game.
      if (verdict) (move.faulty = previous.faulty ?? previous).verdict = verdict;
      if (!verdict || parent.faulty) parent?.children.push(move);
      this.moves.push(move);
      this.moveOf.set(element, move);
    }
    this.mainLine = this.lineFrom(this.moves[0]);
    this.mainLine.forEach((move, ply) => move.ply = ply);
  }

  lineFrom(move) {
    const line = [];
    for (; move; move = move.children[0]) line.push(move);
    return line;
  }

  corner(square) {
    const file = square.charCodeAt(0) - 97, rank = square[1] - 1;
    return this.isFlipped ? [700 - 100 * file, 100 * rank] : [100 * file, 700 - 100 * rank];
  }

  drawBoard() {
    const move = this.current, { a: marks = "", h: inHand } = move.element.dataset, men = new Map();
    for (let earlier = move; earlier; earlier = earlier.parent) {
      for (const [square, man] of changes(earlier)) if (man != "+" && !men.has(square)) men.set(square, man);
    }
    let under = part(this.isFlipped ? "flipped-board" : "board", [0, 0]), pieces = "", over = "";
    for (const [square, man] of changes(move)) {
      if (man == "+" || move.parent) under += tile(this.corner(square), man == "+" ? "red" : "yellow");
    }
    for (const [square, man] of men) if (man != "-") pieces += part(man, this.corner(square));
    for (const [tint, from, to] of marks.split(",").map((it) => it.split(/[ -]/))) {
      if (to) over += arrow(this.corner(from), this.corner(to), tint);
      else if (from) under += tile(this.corner(from), tint);
    }
    this.board.setAttribute("viewBox", inHand == null ? "0 0 800 800" : "0 -100 800 1000");
    this.board.innerHTML = under + pieces + (inHand == null ? "" : this.pockets(inHand)) + over;
  }

  pockets(inHand) {
    return [/([A-Z])\1*/g, /([a-z])\1*/g].map((kinds, isBlack) => {
      const y = isBlack == this.isFlipped ? 800 : -100;
      const piles = (inHand.match(kinds) ?? []).map((pile, at) => part(pile[0], [100 * at, y])
        + (pile[1] ? `<text x="${100 * at + 80}" y="${y + 92}">${pile.length}</text>` : ""));
      return `<rect y="${y}" width="800" height="100" fill="#d9d4cb"/>${piles.join("")}`;
    }).join("");
  }

  copyOf(element) {
    const copy = element.cloneNode(true), links = (it) => [it, ...it.querySelectorAll("a")];
    const originals = links(element);
    links(copy).forEach((link, at) => this.moveOf.set(link, this.moveOf.get(originals[at])));
    return copy;
  }

  writeCaption() {
    const move = this.current, { verdict } = move.faulty ?? move;
    const lines = [verdict ? this.copyOf(verdict) : document.createElement("p")];
    const add = (tag, text) => lines.at(-1).append(Object.assign(document.createElement(tag), { textContent: text }), " ");
    if (!verdict) {
      add("b", move.parent ? move.element.textContent : "Start");
      add("small", move.element.dataset.i ?? (move.parent ? "" : "Press ← and →, or click a move."));
    }
    if (move.children.length > 1 || move.children[0]?.verdict) {
      lines.push(document.createElement("p"));
      add("small", "Next:");
      for (const child of move.children) lines[1].append(this.copyOf(child.element), " ");
      const better = move.children[0].verdict?.querySelector(".better a");
      if (better) {
        add("small", "Better:");
        lines[1].append(this.copyOf(better));
      }
    }
    this.caption.replaceChildren(...lines);
    for (const link of this.caption.querySelectorAll("a")) link.tabIndex = 0;
  }

  show(move) {
    this.current?.element.classList.remove("current");
    this.current = move;
    if (move.parent) move.element.classList.add("current");
    this.drawBoard();
    this.writeCaption();
    let onMainLine = move;
    while (onMainLine.ply == null) onMainLine = onMainLine.parent;
    const x = `${100 * (onMainLine.ply - .5) / (this.mainLine.length - 1)}%`;
    for (const end of ["x1", "x2"]) this.graph?.lastChild.setAttribute(end, x);
  }

  // Shows a move, and scrolls so that both it and the board are in sight. Unless the page is to
  // move as little as it can, it moves once for all, so that the buttons then stay under the finger.
  go(move, movesLittle = false) {
    if (!move) return;
    this.show(move);
    const box = (element) => element.getBoundingClientRect();
    // A phone has the verdicts in the caption alone.
    const { element } = move.element.offsetParent ? move : move.faulty ?? move;
    const marked = () => move.parent ? box(element).top : box(this.list).top - this.list.scrollTop;
    const list = box(this.list), room = Math.min(list.bottom, innerHeight) - list.top - READ_ON;
    if (marked() < list.top || marked() > list.top + room) this.list.scrollTop += marked() - list.top - Math.max(0, room) / 3;
    const needed = Math.max(box(this.caption).bottom, Math.min(marked() + READ_ON, list.bottom));
    const lowest = needed <= innerHeight || movesLittle ? needed : Math.max(needed, list.bottom);
    scrollBy(0, Math.min(box(this.board).top, marked(), Math.max(0, lowest - innerHeight)));
  }

  first() { this.go(this.moves[0]); }
  back() { this.go(this.current.parent); }
  forward() { this.go(this.current.children[0]); }
  last() { this.go(this.lineFrom(this.current).at(-1)); }

  turn() {
    this.isFlipped = !this.isFlipped;
    this.drawBoard();
  }

  plyAt({ clientX, clientY, pointerType }) {
    const graph = this.graph.getBoundingClientRect(), plies = this.mainLine.length - 1;
    let ply = Math.ceil(plies * (clientX - graph.left) / graph.width), reach = REACH[pointerType] ?? REACH.touch;
    for (const dot of this.graph.querySelectorAll("circle")) {
      const { x, y, width, height } = dot.getBoundingClientRect();
      const distance = Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
      if (distance < reach) [ply, reach] = [dot.dataset.ply, distance];
    }
    return ply;
  }

  click(event) {
    const { target } = event, { name, dataset: { plies } } = target;
    if (target.closest(".graph")) this.go(this.mainLine[this.plyAt(event)], true);
    else if (target.matches("a")) this.go(this.moveOf.get(target));
    else if (target.closest(".verdict svg")) this.go(this.moveOf.get(target.closest(".verdict").querySelector("a")).faulty.parent);
    else if (plies) {
      const all = plies.split(" ").map(Number);
      this.go(this.mainLine[all[(all.indexOf(this.current.ply) + 1) % all.length]], true);
    } else if (target.matches(".buttons button")) this[name]();
  }

  // The share of the board that is in the window, or less than 0.
  get sight() {
    const { top, bottom, height } = this.board.getBoundingClientRect();
    return (Math.min(bottom, innerHeight) - Math.max(top, 0)) / height;
  }
}

const viewers = new Map();
let used;

function viewerOf(game) {
  if (!viewers.has(game)) viewers.set(game, new Viewer(game));
  return viewers.get(game);
}

// The game that was used last while half its board shows, or else the one that shows best.
function inSight(near) {
  const seen = [...near].map(viewerOf).filter((it) => it.sight > 0);
  return seen.includes(used) && used.sight >= .5 ? used : seen.reduce((a, b) => b.sight > a.sight ? b : a, seen[0]);
}

addEventListener("click", (event) => {
  const game = event.target.closest?.(".game");
  if (game) (used = viewerOf(game)).click(event);
});

addEventListener("DOMContentLoaded", () => {
  const near = new Set();
  const observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      const game = target.querySelector(".game");
      if (isIntersecting) near.add(viewerOf(game).game);
      else near.delete(game);
    }
  }, { rootMargin: "100% 0px" });
  for (const game of document.querySelectorAll(".game")) observer.observe(game.parentNode);
  addEventListener("keydown", (event) => {
    if (event.key == "Enter" && event.target.matches(".caption a")) event.target.click();
    const viewer = KEYS[event.key] && !(event.altKey || event.ctrlKey || event.metaKey) && inSight(near);
    if (!viewer) return;
    event.preventDefault();
    (used = viewer)[KEYS[event.key]]();
  });
});
