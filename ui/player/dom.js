// Small helpers for building the page.

/** @import { Part } from "./types.js" */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {(Node | string)[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * Makes `children` the children of `parent`. Those that stay are not moved, so they keep the focus.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function arrange(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  for (const [i, child] of children.entries()) {
    if (parent.children[i] !== child) parent.insertBefore(child, parent.children[i] ?? null);
  }
}

/**
 * Gives `parent` exactly `count` children, reusing those it has.
 * @template {HTMLElement} Child
 * @param {HTMLElement} parent
 * @param {number} count
 * @param {(index: number) => Child} make
 */
export function resize(parent, count, make) {
  while (parent.children.length > count) parent.lastElementChild?.remove();
  while (parent.children.length < count) parent.append(make(parent.children.length));
  return /** @type {Child[]} */ ([...parent.children]);
}

/** Keeps one part per key from packet to packet. */
export class Parts {
  /** @type {Map<string, Part<any>>} */
  #made = new Map();
  /** @type {Part<any>[]} */
  #current = [];

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
  }

  /**
   * @template Spec
   * @param {Spec[]} specs
   * @param {(spec: Spec, index: number) => string} keyOf
   * @param {(spec: Spec) => Part<any>} make
   */
  update(specs, keyOf, make) {
    this.#current = specs.map((spec, i) => {
      const key = keyOf(spec, i);
      const part = this.#made.get(key) ?? make(spec);
      this.#made.set(key, part);
      return part;
    });
    arrange(
      this.element,
      this.#current.map((part) => part.element),
    );
    for (const [i, part] of this.#current.entries()) part.update(specs[i]);
  }

  draw() {
    for (const part of this.#current) part.draw();
  }
}

const ICONS = {
  play: "M7 4.5v15l12-7.5z",
  pause: "M8 5v14M16 5v14",
  back: "M15 6l-6 6 6 6",
  forward: "M9 6l6 6-6 6",
  reset: "M6 5v14M19 6l-9 6 9 6z",
  link: "M10 14l4-4M11 7l1.5-1.5a4.2 4.2 0 016 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 01-6-6L7 11",
  download: "M12 4v11M7.5 10.5L12 15l4.5-4.5M5 19.5h14",
  present: "M3.5 5h17v11h-17zM12 16v4M8 20h8",
  theme: "M19.5 14A8 8 0 1110 4.5 6.5 6.5 0 0019.5 14z",
  keys: "M9 9a3 3 0 114.3 2.7c-.9.5-1.3 1.2-1.3 2.3M12 18v.1",
  join: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2h-2zM18 18h2v2h-2z",
  home: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  close: "M6 6l12 12M18 6L6 18",
};

/** @param {keyof typeof ICONS} name */
export const icon = (name) => `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[name]}"/></svg>`;

/**
 * @param {keyof typeof ICONS} name
 * @param {() => void} press
 */
export function iconButton(name, press) {
  const button = h("button", { type: "button", class: `sw-icon sw-icon-${name}` });
  button.innerHTML = icon(name);
  button.onclick = press;
  return button;
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 */
export function title(element, name) {
  element.title = name;
  element.setAttribute("aria-label", name);
}

/**
 * @param {string} name
 * @param {Blob} content
 */
export function save(name, content) {
  const url = URL.createObjectURL(content);
  h("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
export const mayAnimate = () => !stillness.matches;
