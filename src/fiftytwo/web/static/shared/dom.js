/** Making and finding elements, and keeping a page's state in its address. */

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * An element. An attribute that is a function, such as `onclick`, listens for that event.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return dress(document.createElement(tag), attributes, children);
}

/**
 * The same for a drawing.
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (typeof value === "boolean" && !name.startsWith("aria-")) {
      element.toggleAttribute(name, value);
    } else if (value != null) element.setAttribute(name, String(value));
  }
  element.append(...nodes(children));
  return element;
}

/** @param {(Child | Child[])[]} children */
function nodes(children) {
  const shown = children.flat().filter((child) => child != null && child !== false);
  return shown.map((child) => (child instanceof Node ? child : String(child)));
}

/**
 * Replace an element's children. The focus moves to the new one with the same `data-key`.
 * @param {Element} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  keepingFocus(element, () => element.replaceChildren(...nodes(children)));
}

/**
 * As `fill`, but what is there already is only brought up to date, which is far quicker to draw.
 * An element stays, with its old listeners, if a new one has its tag and its `data-key`.
 * @param {Element} element
 * @param {Element[]} children
 */
export function patch(element, children) {
  keepingFocus(element, () => reconcile(element, children));
}

/**
 * @param {Element} parent
 * @param {ChildNode[]} wanted
 */
function reconcile(parent, wanted) {
  const kind = (/** @type {Node} */ node) =>
    node instanceof Element ? `${node.tagName} ${node.getAttribute("data-key")}` : node.nodeValue;
  const spare = [...parent.childNodes];
  const children = wanted.map((fresh) => {
    const place = spare.findIndex((each) => kind(each) === kind(fresh));
    const [old] = place < 0 ? [] : spare.splice(place, 1);
    if (old instanceof Element && fresh instanceof Element && !old.isEqualNode(fresh)) {
      for (const name of old.getAttributeNames()) {
        if (!fresh.hasAttribute(name)) old.removeAttribute(name);
      }
      for (const { name, value } of fresh.attributes) {
        if (old.getAttribute(name) !== value) old.setAttribute(name, value);
      }
      reconcile(old, [...fresh.childNodes]);
    }
    return old ?? fresh;
  });
  arrange(parent, children);
}

/**
 * Make these the children, and leave alone those that are in their places.
 * @param {Element} parent
 * @param {Node[]} children
 */
export function arrange(parent, children) {
  for (const old of [...parent.childNodes]) if (!children.includes(old)) old.remove();
  let next = parent.firstChild;
  for (const child of children) {
    if (child === next) next = child.nextSibling;
    else parent.insertBefore(child, next);
  }
}

/**
 * @param {Element} element
 * @param {() => void} change
 */
function keepingFocus(element, change) {
  const focused = document.activeElement;
  const key = element.contains(focused) && focused?.getAttribute("data-key");
  change();
  const heir = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/**
 * The names of classes, less those that are false.
 * @param {unknown[]} names
 */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}

/**
 * The element that the page must have.
 * @template {Element} [E=HTMLElement]
 * @param {string} selector
 * @param {new () => E} [kind]
 * @param {ParentNode} within
 * @returns {E}
 */
export function find(selector, kind, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`The page has no ${selector}`);
  return /** @type {E} */ (found);
}

/** @param {string} name One of those in `sprites.html`. */
export function icon(name) {
  return svg("svg", { class: "icon", "aria-hidden": true }, svg("use", { href: `#icon-${name}` }));
}

/**
 * @param {string} name
 * @param {string} label
 * @param {Attributes} attributes
 */
export function iconButton(name, label, attributes) {
  const named = { type: "button", class: "button quiet square", "aria-label": label, title: label };
  return h("button", { ...named, ...attributes }, icon(name));
}

/**
 * `1 board` or `2,000 boards`.
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Each button with `data-opens` shows the dialog of that id. */
export function wireDialogs() {
  for (const button of document.querySelectorAll("[data-opens]")) {
    const dialog = find(`#${button.getAttribute("data-opens")}`, HTMLDialogElement);
    button.addEventListener("click", () => {
      closeDialogs();
      dialog.showModal();
    });
  }
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** What the route gave `render` as `data`. */
export function pageData() {
  return JSON.parse(find("#page-data").textContent ?? "null");
}

/** The fields of the page's address. */
export function address() {
  return Object.fromEntries(new URLSearchParams(location.search));
}

/**
 * Put fields in the address, so that reload and bookmarks come back here. Null removes one.
 * With `push`, Back returns to the state before, and the page hears `popstate`.
 * @param {Record<string, string | number | null>} fields
 */
export function remember(fields, { push = false } = {}) {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(fields)) {
    if (value === null) url.searchParams.delete(name);
    else url.searchParams.set(name, String(value));
  }
  if (url.href !== location.href) history[push ? "pushState" : "replaceState"](null, "", url);
}

/** @param {HTMLFormElement} form */
export function formFields(form) {
  return Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
}

/**
 * The form's fields for `remember`, which leaves out those that have their `usual` values.
 * @param {HTMLFormElement} form
 * @param {Record<string, string>} usual
 */
export function changedFields(form, usual) {
  const fields = formFields(form);
  const names = Object.keys({ ...usual, ...fields });
  const values = names.map((name) => (fields[name] === usual[name] ? null : (fields[name] ?? "")));
  return Object.fromEntries(names.map((name, place) => [name, values[place] ?? null]));
}

/**
 * Set those of a form's controls that the fields name.
 * @param {HTMLFormElement} form
 * @param {Record<string, string>} fields
 */
export function restore(form, fields) {
  for (const [name, value] of Object.entries(fields)) {
    const control = form.elements.namedItem(name);
    if (control instanceof HTMLInputElement && control.type === "checkbox") {
      control.checked = Boolean(value);
    } else if (control && "value" in control) control.value = value;
  }
}

/**
 * Whether a key is meant for a control or a dialog, and so is no shortcut.
 * @param {Event} event
 */
export function isTyping({ target }) {
  const controls = "input:not([type=checkbox]), textarea, select, dialog";
  return target instanceof Element && target.closest(controls) !== null;
}

/**
 * The action, run only once it has not been asked for again for a moment.
 * @param {() => unknown} action
 */
export function debounced(action, milliseconds = 150) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}
