/** Playing FreeCell: the page's commands and keys, and drawing the game that the server holds. */

import { cardName, RANKS } from "../shared/cards.js";
import { address, find, h, isTyping } from "../shared/dom.js";
import { call, Failure, toast } from "../shared/server.js";
import { WorkStatus } from "../shared/status.js";
import { Board } from "./board.js";
import { Clock } from "./clock.js";
import { Coach, commandButton, say } from "./coach.js";
import { askForGame, difficulty } from "./dealer.js";
import { buttons, drawFacts, query } from "./facts.js";
import { onSubmit } from "./forms.js";
import { Hand } from "./hand.js";
import { listMoves, Player } from "./player.js";
import { Seat } from "./seat.js";
import { isOn, keepSettings } from "./settings.js";
import { spoken, withSuits } from "./words.js";

/** @import { View } from "./seat.js" */

const board = find("freecell-board", Board);
const status = find("work-status", WorkStatus);
const menu = find("#menu");
const loading = find("#load-dialog", HTMLDialogElement);
const paused = find("#paused");
const clock = new Clock(find("#clock"));
const seat = new Seat((view) => draw(view));
const coach = new Coach(seat);
const player = new Player(board);
/** @type {Hand} */
const hand = new Hand(board, {
  move: (wish) => {
    hand.foresee(wish);
    return act("move", wish, wish.card);
  },
  inTurn: (action) => seat.inTurn(() => isPlaying() && action()),
  announce,
  findNext: (suit) => findCards(seat.view?.needed.find((card) => card[1] === suit)),
  tapMoves: () => isOn("tap"),
});
/** @type {View["hint"]} */
let hint;
let isFinding = false;

const isPlaying = () => Boolean(seat.view && !seat.view.won && paused.hidden && !player.isOpen);
const timed = () => ({ clock: Math.round(clock.seconds * 1000) });

/** @param {string} words */
function announce(words) {
  find("#announced").textContent = spoken(words);
}

// Drawing

/** @param {View} view */
function draw(view) {
  const wasWon = seat.view?.won;
  seat.view = view;
  hint = view.hint;
  isFinding = false;
  status.clear();
  player.close();
  clock.hold(false);
  paused.hidden = find("#unopened").hidden = true;
  document.body.classList.remove("watching");
  const isNewWin = view.won && !wasWon;
  find("#won").hidden = !view.won || isNewWin;
  board.play(view.steps?.length && isOn("animation") ? view.steps : [view.piles]).then(() => {
    if (!isNewWin) return;
    if (view.steps) board.celebrate();
    find("#won").hidden = false;
    find("[data-do=another]").focus({ preventScroll: true });
  });
  hand.allow(view.moves);
  board.mark("found", view.found ?? []);
  board.mark("hinted", hint?.cards ?? []);
  board.mark("hint-target", hint ? [board.faceOf(hint.target)] : []);
  if (hint) board.suggest(hint.cards, hint.target);
  say(view.says, { offer: hint && commandButton("obey", "Play it") });
  drawFacts(view);
  drawSettings();
  listMoves(find("#moves"), view.turns, view.played, (played) =>
    seat.inTurn(() => (view.won ? replay(played) : act("go", { played }))),
  );
  history.replaceState(null, "", `?${query(view.address)}`);
}

function drawSettings() {
  const { view } = seat;
  document.body.classList.toggle("no-clock", !isOn("clock"));
  board.classList.toggle("four-colours", isOn("colours"));
  board.mark("needed", isOn("needed") && !player.isOpen ? (view?.needed ?? []) : []);
  if (view) coach.judge(view);
}

// Asking the server

/**
 * Run a command on the game. A refusal is told beside the table, and changes nothing.
 * @param {string} route
 * @param {object} fields
 * @param {string} [card] The card to blame.
 */
async function act(route, fields, card) {
  try {
    /** @type {View} */
    const view = await seat.ask(route, { ...fields, ...timed() });
    take(view);
    if (route === "move") announce(`${view.turns[view.played - 1]}.`);
  } catch (error) {
    if (!player.isOpen) board.show(seat.view?.piles ?? board.piles);
    if (!(error instanceof Failure) || error.kind === "Gone") throw error;
    if (card) board.shake(card);
    say(error.message, { refused: true });
  }
}

/** @param {View} view What came of a command. */
function take(view) {
  const isAnother = query(view.start) !== query(seat.view?.start ?? {});
  if (isAnother) history.pushState(null, "");
  draw(view);
  if (view.won || isAnother) clock.seconds = view.seconds;
  clock.run(!view.won && view.turns.length > 0);
  if (view.solution) watch(view.solution, { canFollow: !view.won });
}

/**
 * The coach thinks while play goes on. Any move ends its thinking.
 * @param {string} command
 */
function consult(command) {
  const { view } = seat;
  /** @type {typeof call} */
  const think = (path, body) => status.run(path, body ?? {}, { label: "Thinking", rethrow: true });
  say("");
  seat.ask("coach", { command }, think).then(
    () => seat.inTurn(() => seat.view?.cards === view?.cards && act("advice", { command })),
    (error) => {
      if (!(error instanceof Failure)) throw error;
      say(error.message, { refused: true });
    },
  );
}

/**
 * @param {Record<string, string>} fields
 * @param {{push?: boolean, giveUp?: boolean}} how With `push`, Back returns to the game before.
 */
async function open(fields, { push = false, giveUp = false } = {}) {
  const [left, leaving] = [seat.view, leavingFields(giveUp)];
  /** @type {View} */
  const view = await call("/freecell/open", fields);
  if (leaving) await seat.ask("leave", leaving);
  if (push) history.pushState(null, "");
  seat.view = null;
  draw(view);
  clock.seconds = view.seconds;
  clock.run(view.running);
  if (!view.turns.length) board.deal();
  const back = giveUp ? left?.address.game : view.offer;
  if (!back) return;
  const news = giveUp ? `Gave up ${left?.title.toLowerCase()}.` : "You have not finished this one.";
  const resume = () => seat.inTurn(() => open({ game: String(back) }, { push: true }));
  toast(news, { action: ["Go back to it", resume] });
}

/** A game that was only looked at stays as it was saved. */
function leavingFields(giveUp = false) {
  return seat.view && (giveUp || clock.isWanted) ? { ...timed(), give_up: giveUp } : null;
}

async function openAddress() {
  try {
    await open(address());
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    seat.view = null;
    clock.run(false);
    paused.hidden = find("#won").hidden = true;
    find("#title").textContent = "FreeCell";
    find("#kind").textContent = "No game is open";
    find("#unopened").hidden = false;
    find("#unopened p").textContent = error.message;
  }
}

/** Another tab or a terminal may have played on in this game. */
async function catchUp() {
  const { view } = seat;
  if (!view?.address.game || player.isOpen) return;
  const { behind } = await seat.ask("behind").catch(() => ({}));
  if (!behind) return;
  await open(view.address);
  say("This game has gone on in another window, and here is how it stands.");
}

// Watching

/**
 * @param {import("./player.js").Solution} solution
 * @param {{canFollow: boolean, from?: number}} how
 */
function watch(solution, { canFollow, from }) {
  document.body.classList.add("watching");
  find("[data-do=follow]").hidden = !canFollow;
  hand.allow({});
  board.mark("needed", []);
  player.open(solution, from);
}

/** @param {number} [from] */
async function replay(from) {
  watch(await seat.ask("replay"), { canFollow: false, from });
}

// Commands

/** @param {string} command */
function simple(command) {
  return (argument = "") => act("do", { command, argument });
}
/** @param {string} [wanted] A card or a rank. */
const findCards = (wanted) => wanted && simple("find")(wanted);
/** @param {Record<string, string>} fields */
const dealLikeThis = (fields) => open({ ...seat.view?.rules, ...fields }, { push: true });

/** @type {Record<string, (argument?: string) => unknown>} */
const COMMANDS = {
  undo: simple("undo"),
  redo: simple("redo"),
  finish: simple("finish"),
  shuffle: simple("shuffle"),
  mark: simple("mark"),
  back: simple("back"),
  restart: async () => {
    if (seat.view?.won) return open(seat.view.start, { push: true });
    await act("do", { command: "restart" });
  },
  hint: () => consult("hint"),
  rewind: () => consult("rewind"),
  watch: () => consult("watch"),
  obey: () => hint && act("move", hint.wish),
  replay: () => replay(),
  follow: () => act("follow", { played: player.played }),
  stop: () => {
    if (seat.view) draw({ ...seat.view, says: "", steps: undefined });
    find(seat.view?.won ? "[data-do=another]" : "#more").focus({ preventScroll: true });
  },
  new: async () => {
    const { streak = 0 } = seat.view ? await seat.ask("stake") : {};
    askForGame(seat.view, streak, (fields, how) =>
      seat.inTurn(() => open(fields, { ...how, push: true })),
    );
  },
  load: () => loading.showModal(),
  another: () => dealLikeThis({ difficulty: difficulty() }),
  next: () => dealLikeThis({ deal: String((seat.view?.number ?? 0) + 1) }),
  reopen: openAddress,
  pause: () => {
    paused.hidden = !paused.hidden;
    clock.hold(!paused.hidden);
    if (paused.hidden) board.point("1");
    else find("#paused button").focus();
  },
  find: () => {
    const ranks = ["A", ...RANKS.slice(1).reverse()].map((rank) => {
      const named = { "aria-label": cardName(`${rank}S`).split(" ")[0], class: "button small" };
      const onclick = () => seat.inTurn(() => findCards(rank));
      return h("button", { ...named, onclick }, rank === "T" ? 10 : rank);
    });
    say("", { offer: h("div", { class: "ranks", role: "group", "aria-label": "Find" }, ranks) });
    ranks[0]?.focus({ preventScroll: true });
    isFinding = true;
  },
  settings: () => find("#settings-dialog", HTMLDialogElement).showModal(),
  help: async () => {
    const { says } = await seat.ask("do", { command: "rules" });
    const points = String(says).split(/^- /m).slice(1);
    find("#rules").replaceChildren(...points.map((point) => h("li", {}, withSuits(point))));
    find("#help-dialog", HTMLDialogElement).showModal();
  },
};
const WITH_NO_GAME = ["new", "reopen", "settings"];
const WHILE_PAUSED = ["pause", "new", "settings", "help"];

/**
 * @param {string} name
 * @param {string} [argument]
 */
function run(name, argument) {
  if (!(seat.view || WITH_NO_GAME.includes(name))) return;
  if (buttons(name)[0]?.ariaDisabled === "true") return;
  if (!(paused.hidden || WHILE_PAUSED.includes(name))) COMMANDS.pause?.();
  return COMMANDS[name]?.(argument);
}

addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const button = target.closest("[data-do]");
  const { do: name, argument } = button instanceof HTMLElement ? button.dataset : {};
  if (target.closest("#menu .button")) menu.hidePopover();
  if (name) seat.inTurn(() => run(name, argument));
});

onSubmit(find("#written", HTMLFormElement), (fields) =>
  seat.inTurn(async () => {
    const view = await seat.ask("load", { ...fields, ...timed() });
    loading.close();
    take(view);
  }),
);

/** @type {Record<string, string>} */
const KEYS = {
  ...{ u: "undo", r: "redo", h: "hint", z: "rewind", w: "watch" },
  ...{ n: "new", p: "pause", m: "mark", j: "back", "/": "find", "?": "help" },
};

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (isTyping(event) && !(player.isOpen && key === "escape")) return;
  if (event.altKey || menu.matches(":popover-open")) return;
  if (player.isOpen) {
    if (key === "escape") seat.inTurn(() => run("stop"));
    else if (player.press(event)) event.preventDefault();
    return;
  }
  if (event.ctrlKey || event.metaKey) {
    const name = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[key];
    if (!name) return;
    event.preventDefault();
    return seat.inTurn(() => run(name));
  }
  const isOnTable = Boolean(board.hit(event).place);
  const isElsewhere = !isOnTable && document.activeElement?.matches("a, button, input");
  if (/^(enter| |arrow.*)$/.test(key) ? isElsewhere : key.length > 1 && key !== "escape") return;
  if (isOnTable || key in KEYS || key === " ") event.preventDefault();
  // What a key means depends on the moves before it, which may still be on their way.
  seat.inTurn(() => press(key));
});

/** @param {string} key */
function press(key) {
  if (document.querySelector("dialog[open]")) return;
  if (isFinding) {
    const rank = { 1: "T", 0: "T" }[key] ?? key.toUpperCase();
    isFinding = false;
    return RANKS.includes(rank) ? findCards(rank) : say("");
  }
  if (key === "enter" && hint && !hand.isHolding) return run("obey");
  const action = isPlaying() && hand.actionOf(key);
  return action ? action() : run(KEYS[key] ?? "");
}

menu.addEventListener("beforetoggle", () => {
  const { right, top, bottom } = find("#more").getBoundingClientRect();
  const isBelow = top < innerHeight / 2;
  menu.style.right = `${document.documentElement.clientWidth - right}px`;
  menu.style.top = isBelow ? `${bottom + 6}px` : "auto";
  menu.style.bottom = isBelow ? "auto" : `${innerHeight - top + 6}px`;
  // A menu that is too long for its side of the button slides over it.
  const spare = `${(isBelow ? innerHeight - bottom : top) - 14}px`;
  menu.style.translate = isBelow ? `0 min(0px, ${spare} - 100%)` : `0 max(0px, 100% - ${spare})`;
});

document.addEventListener("visibilitychange", () => {
  const fields = leavingFields();
  if (!document.hidden) return seat.inTurn(catchUp);
  // Unlike a call, a beacon outlives its page.
  const sent = JSON.stringify({ ...fields, table: seat.view?.table });
  const body = new Blob([sent], { type: "application/json" });
  if (fields) navigator.sendBeacon("/freecell/leave", body);
});
addEventListener("focus", () => seat.inTurn(catchUp));
addEventListener("popstate", () => seat.inTurn(openAddress));
keepSettings(drawSettings);
await seat.inTurn(openAddress);
