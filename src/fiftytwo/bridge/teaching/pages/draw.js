// Drawing hands, tricks and auctions. All text goes in as text, and never as markup.

/**
 * Seats count clockwise from North, and calls and cards are as they are shown.
 *
 * @typedef {{cards: string[], points: number}} Hand
 * @typedef {{lowest: number, also: string[], wrong: Record<string, string>, otherwise: string}} Choices
 * @typedef {{seat: number, name: string, alerted: boolean, reasons: string[], ask?: Choices}} Call
 * @typedef {{seat: number, card: string, winner?: number, remarks?: string[]}} Step
 *
 * @typedef {object} Board
 * @property {number} number
 * @property {number} dealer
 * @property {boolean[]} vulnerable
 * @property {string} facts
 * @property {string} title
 * @property {(Hand | null)[]} hands
 * @property {Call[]} auction
 * @property {string} contract
 * @property {string[]} commentary
 * @property {Step[]} play
 * @property {number} recorded How many of the steps are the teacher's, and not the solver's.
 * @property {string} result
 */

const SEATS = ["North", "East", "South", "West"];
const DOUBLES = new Map(Object.entries({ X: "Double", XX: "Redouble" }));

/** @param {number} seat */
export function seatName(seat) {
  return SEATS[seat] ?? "";
}

/**
 * An element with red suits red. The selector after a suit stops tablets drawing an emoji.
 *
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {(string | Node)[]} content
 */
export function element(tag, classes, ...content) {
  const made = document.createElement(tag);
  if (classes) made.className = classes;
  for (const part of content) {
    if (typeof part !== "string") made.append(part);
    else made.append(...part.split(/([♠♥♦♣])/).map((text, at) => (at % 2 ? pip(text) : text)));
  }
  return made;
}

/** @param {string} suit */
function pip(suit) {
  const made = element("span", "♥♦".includes(suit) ? "red" : "");
  made.textContent = `${suit}\ufe0e`;
  return made;
}

/** @param {string[]} texts */
export function paragraphs(texts) {
  return texts
    .filter(Boolean)
    .map((text) => Object.assign(element("p", "", text), { dir: "auto" }));
}

/**
 * @param {Board} board
 * @param {string[]} more
 */
export function drawFacts(board, ...more) {
  const heading = element("h2", "", `Board ${board.number}`);
  return element("div", "facts", heading, ...paragraphs([...board.facts.split(" · "), ...more]));
}

/**
 * @param {Board} board
 * @param {number} seat
 * @param {string} label
 * @param {Set<string>} gone The cards that have been played.
 */
export function drawHand(board, seat, label, gone = new Set()) {
  const cards = board.hands[seat]?.cards;
  const made = element("div", `hand ${seatName(seat).toLowerCase()}`, element("h3", "", label));
  made.classList.toggle("vulnerable", Boolean(board.vulnerable[seat]));
  for (const suit of cards ? "♠♥♦♣" : "") {
    const held = (cards ?? []).filter((card) => card[0] === suit && !gone.has(card));
    made.append(element("p", "", `${suit}${held.map((card) => card.slice(1)).join(" ") || "–"}`));
  }
  return made;
}

/** @param {Step[]} steps Those of one trick. */
export function drawTrick(steps) {
  const cards = steps.map(({ seat, card }) => {
    const won = seat === steps[3]?.winner ? " won" : "";
    return element("p", seatName(seat).toLowerCase() + won, card);
  });
  return element("div", "middle", ...cards);
}

/**
 * The rows of the first calls, which start with West.
 *
 * @param {Board} board
 * @param {number} count
 * @param {boolean} asking Whether a question mark follows them.
 */
export function drawAuction(board, count, asking) {
  const cells = [
    ...Array.from({ length: (board.dealer + 1) % 4 }, () => element("td", "")),
    ...board.auction
      .slice(0, count)
      .map((call) => element("td", call.ask ? "asked" : "", call.name, call.alerted ? "!" : "")),
    ...(asking ? [element("td", "asked", "?")] : []),
  ];
  const rows = [];
  while (cells.length) rows.push(element("tr", "", ...cells.splice(0, 4)));
  return rows;
}

/**
 * The pass and the doubles, and below them the rows of bids that are still open.
 *
 * @param {string[]} calls All 38, with the bids first.
 * @param {Choices} choices
 * @param {(call: string) => void} choose
 */
export function drawBox(calls, choices, choose) {
  const buttons = calls.map((call, at) => {
    const button = element("button", DOUBLES.has(call) ? "double" : "", DOUBLES.get(call) ?? call);
    button.value = call;
    button.disabled = at < 35 ? at < choices.lowest : !choices.also.includes(call);
    button.addEventListener("click", () => choose(call));
    return button;
  });
  return [...buttons.slice(35), ...buttons.slice(choices.lowest - (choices.lowest % 5), 35)];
}
