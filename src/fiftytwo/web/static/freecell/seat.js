/** The page's seat at a game that the server holds. It outlasts a restart of the server. */

import { call, Failure } from "../shared/server.js";

/** @import { Piles } from "./layout.js" */
/** @import { Solution } from "./player.js" */
/**
 * A game as the server gives it, and what came of the last command.
 * @typedef {object} View
 * @property {string} table Names the game while the server runs.
 * @property {Record<string, string>} address The fields that open this game again.
 * @property {Record<string, string>} start Those that deal it afresh.
 * @property {string} title
 * @property {string} kind The variant, and any unusual rules.
 * @property {Record<string, string>} rules As the form for a new game spells them.
 * @property {number | null} number
 * @property {string} cards The position, for an address.
 * @property {Piles} piles
 * @property {string[]} needed The cards that go home next.
 * @property {Record<string, string[]>} moves
 * @property {string[]} turns Those that can be redone too.
 * @property {number} played
 * @property {number} count
 * @property {number} seconds
 * @property {boolean} running Whether the clock runs as soon as the game is opened.
 * @property {number} [offer] An unfinished game of the same deal.
 * @property {boolean} assisted
 * @property {number} hints
 * @property {{name: string, count: number}[]} bookmarks
 * @property {boolean} won
 * @property {boolean} decided Whether the cards have only to be sent home.
 * @property {boolean} stuck
 * @property {string | null} verdict
 * @property {string | null} trouble Why the game is not being saved.
 * @property {string} says
 * @property {Piles[]} [steps]
 * @property {string[]} [found]
 * @property {{cards: string[], wish: import("./hand.js").Wish, target: string}} [hint]
 * @property {Solution} [solution]
 */

export class Seat {
  /** @type {View | null} */
  view = null;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  #reopened;

  /** @param {(view: View) => void} reopened Hears of a game that came back otherwise than it was. */
  constructor(reopened) {
    this.#reopened = reopened;
  }

  /**
   * Act once all that was asked for earlier is done, so that quick moves keep their order.
   * @param {() => unknown} act
   */
  async inTurn(act) {
    const done = this.#last.then(act);
    this.#last = done.catch(() => {});
    await done;
  }

  /**
   * Ask about this game. If the server has forgotten it, it is first opened from the saved games.
   * @param {string} route
   * @param {object} fields
   * @param {typeof call} ask
   * @returns {Promise<any>}
   */
  async ask(route, fields = {}, ask = call) {
    const send = () => ask(`/freecell/${route}`, { ...fields, table: this.view?.table });
    try {
      return await send();
    } catch (error) {
      const before = this.view;
      if (!(error instanceof Failure && error.kind === "NoTableError" && before)) throw error;
      /** @type {View} */
      const view = await call("/freecell/open", before.address);
      before.table = view.table;
      if (route === "leave" || view.cards === before.cards) return send();
      this.#reopened(view);
      throw new Failure({ message: "The game is back as it was last saved.", kind: "Reopened" });
    }
  }
}
