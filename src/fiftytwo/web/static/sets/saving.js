/**
 * The page's copy of a set. Changes go to the server one at a time, each with the revision that it
 * was made on. What the user has typed stays a draft until the server has saved it.
 */

import { call, Failure } from "../shared/server.js";

/** @import { Board, Contract, Seat } from "../shared/types.js" */

/** @typedef {{number: number, dealer: Seat, topic: string, title: string, contract: Contract | null}} Line */
/** @typedef {Board & {key: number, hasSpec: boolean, explanations: string[], legalCalls: string[]}} Chosen */
/**
 * @typedef {object} State
 * @property {number} id
 * @property {number} revision
 * @property {string} name
 * @property {string} undoes
 * @property {string} redoes
 * @property {number[]} order
 * @property {Record<number, Line>} lines
 * @property {Chosen | null} board
 */
/** @typedef {{action: string, fields: Record<string, unknown>, value: string, sent?: boolean}} Draft */
/** @typedef {(path: string, body: object) => Promise<State | null>} Send */

export class Saving {
  /** @type {Map<string, Draft>} */
  drafts = new Map();
  /** Why the last change was not saved, or nothing. */
  trouble = "";
  /** How many changes are on their way. */
  pending = 0;
  /** The key of the board that the user has asked to see. */
  wanted;
  state;
  #draw;
  #queue = Promise.resolve();
  #otherTabs;

  /**
   * @param {State} state
   * @param {() => void} draw
   */
  constructor(state, draw) {
    this.state = state;
    this.wanted = state.board?.key ?? 0;
    this.#draw = draw;
    this.#otherTabs = new BroadcastChannel(`set ${state.id}`);
    const catchUp = () => this.drafts.size || this.refresh();
    this.#otherTabs.onmessage = catchUp;
    addEventListener("focus", catchUp);
    addEventListener("pageshow", (event) => event.persisted && catchUp());
    addEventListener("beforeunload", (event) => {
      if (this.drafts.size || this.pending) event.preventDefault();
    });
  }

  /**
   * Make a change, and say whether it was saved.
   * @param {string} action
   * @param {Record<string, unknown> | (() => Record<string, unknown>)} fields
   *   A function is called once the changes before this one are saved.
   * @param {Send} send It gives null if it has shown a failure itself.
   * @param {() => void} [onSaved]
   */
  change(action, fields = {}, send = call, onSaved = undefined) {
    const key = this.wanted;
    this.pending += 1;
    return this.#inTurn(async () => {
      try {
        const given = typeof fields === "function" ? fields() : fields;
        const state = await this.#ask(action, { key, ...given }, send);
        if (!state) return false;
        onSaved?.();
        if (!this.drafts.size) this.trouble = "";
        this.#otherTabs.postMessage(state.revision);
        return true;
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        this.trouble = error.message;
        if (error.kind === "ConflictError") await this.#ask("read").catch(() => null);
        return false;
      } finally {
        this.pending -= 1;
      }
    });
  }

  /** Send the drafts that have not been tried, or with `again` all of them. */
  saveDrafts({ again = false } = {}) {
    for (const [name, draft] of this.drafts) {
      if (draft.sent && !again) continue;
      draft.sent = true;
      this.change(draft.action, draft.fields, call, () => {
        if (this.drafts.get(name) === draft) this.drafts.delete(name);
      });
    }
  }

  /** @param {number} key */
  choose(key) {
    this.saveDrafts();
    this.wanted = key;
    this.#draw();
    return this.#inTurn(async () => {
      if (this.state.board?.key !== this.wanted) await this.#ask("read");
    });
  }

  /** Take in what was changed elsewhere. If that fails, the next change will say so. */
  refresh() {
    return this.#inTurn(() => this.#ask("read").catch(() => null));
  }

  /**
   * @param {string} action
   * @param {object} fields
   * @param {Send} send
   */
  async #ask(action, fields = {}, send = call) {
    const [{ id, revision, lines }, board] = [this.state, this.wanted];
    const state = await send(`/sets/${id}/${action}`, { revision, board, ...fields });
    if (!state) return null;
    // A draft was typed over the old revision, and must not slip in over a newer one unasked.
    if (action === "read" && state.revision !== revision && this.drafts.size) {
      this.trouble ||= "The set was changed elsewhere meanwhile, so what you typed is not saved.";
      for (const draft of this.drafts.values()) draft.sent = true;
    }
    this.state = { ...state, lines: { ...lines, ...state.lines } };
    if (this.wanted === board) this.wanted = state.board?.key ?? 0;
    return state;
  }

  /**
   * @template T
   * @param {() => Promise<T>} step
   */
  #inTurn(step) {
    const done = this.#queue.then(step).finally(this.#draw);
    this.#queue = done.then(
      () => {},
      () => {},
    );
    return done;
  }
}
