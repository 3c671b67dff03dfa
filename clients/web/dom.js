/** Building the page. Strings only ever become text nodes, so users' text cannot become markup. */

/**
 * @param {string} tag
 * @param {object} properties
 * @param {...(Node | string | false | null | undefined)} children
 * @returns {any}
 */
export function el(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

/** @param {string} selector @returns {any} */
export const find = (selector) => document.querySelector(selector);

/** Show a message above the page, or with none, take it away. @param {string} [message] */
export function notify(message = "") {
  Object.assign(find("#notice"), { textContent: message, hidden: !message });
}

/** Show one of the page's main parts. @param {string} [id] */
export function show(id) {
  for (const main of document.querySelectorAll("main")) main.hidden = main.id !== id;
}

/**
 * Make a parent's children match a list of keys. A child that stays is neither moved nor made
 * again, so it keeps its focus and whatever has been typed into it.
 * @param {HTMLElement} parent
 * @param {Map<string, () => HTMLElement>} wanted
 */
export function reconcile(parent, wanted) {
  const kept = new Map();
  for (const child of [...parent.children]) {
    if (wanted.has(child.dataset.key)) kept.set(child.dataset.key, child);
    else child.remove();
  }
  let next = parent.firstElementChild;
  for (const [key, make] of wanted) {
    const child = kept.get(key) ?? make();
    child.dataset.key = key;
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}
