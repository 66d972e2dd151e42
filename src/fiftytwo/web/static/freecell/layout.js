/** Where the places and the cards of any variant lie, on a table of a given size. */

/**
 * The cards in each place, the buried one first. Columns are numbers, cells are small letters, and
 * each foundation is its suit's capital. Null is a gap, in a position that is being entered.
 * @typedef {Record<string, (string | null)[]>} Piles
 */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {{card: number, height: number, places: Map<string, Box & {step: number}>}} Layout */

const TALL = 1.4;
const WIDEST_CARD = 124;
// Of a card's width: how much of a covered card shows, at least and at most.
const TIGHTEST = 0.36;
const LOOSEST = { wide: 0.47, narrow: 0.72 };

/** @param {number} width */
export const isNarrow = (width) => width < 560;

/** @param {string} place */
export function kindOf(place) {
  if (/\d/.test(place)) return "column";
  return /[a-z]/.test(place) ? "cell" : "home";
}

/**
 * @param {Piles} piles
 * @param {"column" | "cell" | "home"} kind
 */
export function placesOf(piles, kind) {
  return Object.keys(piles).filter((place) => kindOf(place) === kind);
}

/**
 * Cells and foundations share the top row. If they are too many for that, the foundations go down
 * the side, or on a phone get a row of their own. A long column closes up, then lengthens the table.
 * @param {Piles} piles
 * @param {number} width
 * @param {number} height
 * @returns {Layout}
 */
export function layOut(piles, width, height) {
  const columns = placesOf(piles, "column");
  const cells = placesOf(piles, "cell");
  const homes = placesOf(piles, "home");
  const isSmall = isNarrow(width);
  const isCrowded = cells.length + homes.length > columns.length;
  const [isAside, isAbove] = [isCrowded && !isSmall, isCrowded && isSmall];

  const margin = isSmall ? 5 : 20;
  const label = isSmall ? 8 : 26;
  const across = columns.length + (isAside ? 1.25 : 0);
  const room = (width - 2 * margin) / across;
  const card = Math.floor(
    Math.min(
      room * (isSmall ? 0.93 : 0.88),
      Math.max(height / 7.2, isSmall ? 52 : 44),
      WIDEST_CARD,
    ),
  );
  const pitch = Math.min(room, card * 1.3);
  const tall = card * TALL;
  const left = (width - pitch * across + pitch - card) / 2;
  const cellsTop = label + (isSmall ? 0 : 4) + (isAbove ? tall + label : 0);
  const columnsTop = cellsTop + tall + label + 8;

  const longest = Math.max(...columns.map((place) => piles[place]?.length ?? 0));
  const bottom = Math.max(height - margin, columnsTop + tall + (longest - 1) * card * TIGHTEST);

  /** @type {Layout["places"]} */
  const places = new Map();
  /** @type {(place: string, x: number, y: number, depth?: number, step?: number) => void} */
  const put = (place, x, y, depth = tall, step = 0) =>
    places.set(place, { x: Math.round(x), y: Math.round(y), width: card, height: depth, step });
  // The two groups of the top row stand a little apart.
  const close = isCrowded ? pitch : pitch - (pitch - card) / 3;
  for (const [at, place] of cells.entries()) put(place, left + at * close, cellsTop);
  for (const [at, place] of homes.entries()) {
    const last = left + (across - 1) * pitch;
    if (isAside) put(place, last, cellsTop + at * (tall + 12));
    else put(place, last - (homes.length - 1 - at) * close, isAbove ? label : cellsTop);
  }
  for (const [at, place] of columns.entries()) {
    const fitting = (bottom - columnsTop - tall) / Math.max((piles[place]?.length ?? 0) - 1, 1);
    const step = Math.min(fitting, card * LOOSEST[isSmall ? "narrow" : "wide"]);
    put(place, left + at * pitch, columnsTop, bottom - columnsTop, step);
  }
  const lowest = Math.max(...[...places.values()].map((box) => box.y + box.height));
  return { card, height: lowest + margin, places };
}

/**
 * The area that two boxes share.
 * @param {Box} one
 * @param {Box} other
 */
export function overlap(one, other) {
  const across = Math.min(one.x + one.width, other.x + other.width) - Math.max(one.x, other.x);
  const down = Math.min(one.y + one.height, other.y + other.height) - Math.max(one.y, other.y);
  return Math.max(across, 0) * Math.max(down, 0);
}
