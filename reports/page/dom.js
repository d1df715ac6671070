/** @typedef {Node | string} Child */

/**
 * Strings become text nodes. Nothing on the page is ever parsed as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Child[]} children
 */
export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

/** @param {string} className @param {() => void} action @param {Child[]} children */
export function button(className, action, ...children) {
  const node = element("button", className, ...children);
  node.addEventListener("click", action);
  return node;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement & { value: string }} */ (document.getElementById(id));
}

/** @param {number} amount */
export const formatCount = (amount) => amount.toLocaleString("en");

const PAGE_SIZE = 40;

/**
 * Lays out a page of items at a time, which keeps a catalog of any size quick.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => Node} render
 */
export function paged(items, render) {
  const list = element("div", "");
  const more = button("more", () => grow(PAGE_SIZE * 5));
  /** @param {number} amount */
  function grow(amount) {
    const shown = list.childElementCount;
    list.append(...items.slice(shown, shown + amount).map(render));
    more.hidden = list.childElementCount === items.length;
    more.textContent = `Show more (${formatCount(items.length - list.childElementCount)} left)`;
  }
  grow(PAGE_SIZE);
  return element("div", "", list, more);
}

/**
 * The body is built when it is first opened.
 * @param {string} className @param {Child[]} summary @param {() => Child[]} body
 */
export function disclosure(className, summary, body) {
  const node = element("details", className, element("summary", "", ...summary));
  node.addEventListener("toggle", () => node.append(element("div", "body", ...body())), { once: true });
  return node;
}
