/** Building the page. Strings only ever become text nodes, so users' text cannot become markup. */

/**
 * What an element may hold. Lists are flattened; `false`, `""`, null and undefined are left out.
 * @typedef {Node | string | number | false | null | undefined | Children} Child
 * @typedef {Child[]} Children
 */

/**
 * Attributes by their HTML names. `true` sets one, and `false`, null or undefined leaves it out.
 * `class` may be a list with gaps, `style` is an object, and `onclick` and its kin are functions.
 * `key` tells `redraw` which element is which.
 * @typedef {Record<string, any>} Attributes
 */

/** The names of the `on…` properties that each element was given. @type {WeakMap<Node, string[]>} */
const handlers = new WeakMap();

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Children} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Children} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Children} children
 */
function fill(element, attributes, children) {
  const events = [];
  for (const [name, value] of Object.entries(attributes)) {
    const aria = name.startsWith("aria-");
    if (value === null || value === undefined || (value === false && !aria)) continue;
    if (name.startsWith("on")) {
      Reflect.set(element, name, value);
      events.push(name);
    } else if (name === "style") {
      // The Content-Security-Policy refuses style attributes, but allows this.
      for (const [key, each] of Object.entries(value)) element.style.setProperty(key, each);
    } else if (name === "class") {
      element.setAttribute(name, [value].flat().filter(Boolean).join(" "));
    } else {
      element.setAttribute(
        name === "key" ? "data-key" : name,
        value === true && !aria ? "" : value,
      );
    }
  }
  if (events.length) handlers.set(element, events);
  for (const node of nodesOf(children)) element.append(node);
  return element;
}

/** @param {Children} children @returns {Node[]} */
function nodesOf(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return nodesOf(child);
    if (child instanceof Node) return [child];
    return child || child === 0 ? [document.createTextNode(String(child))] : [];
  });
}

/**
 * Make `parent` hold `children`, changing only what differs. An element that stays keeps its
 * focus, its scrolling, what was typed into it and whether it is unfolded. It takes over the new
 * element's handlers, so a handler must reach its element by `event.currentTarget`.
 * A child that is already in `parent` is left as it is.
 * @param {Element} parent
 * @param {Children} children
 */
export function redraw(parent, ...children) {
  const wanted = nodesOf(children);
  const staying = new Set(wanted);
  /** @type {Map<string, Node[]>} */
  const spare = new Map();
  for (const old of [...parent.childNodes].reverse()) {
    if (staying.has(old)) continue;
    const alike = spare.get(kindOf(old));
    if (alike) alike.push(old);
    else spare.set(kindOf(old), [old]);
  }
  const placed = wanted.map((fresh) => {
    const old = fresh.parentNode !== parent && spare.get(kindOf(fresh))?.pop();
    return old ? update(old, fresh) : fresh;
  });
  for (const old of [...spare.values()].flat()) parent.removeChild(old);
  /** @type {Node | null} */
  let next = parent.firstChild;
  for (const node of placed) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** Two nodes of one kind can stand for each other. @param {Node} node */
function kindOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const key = node.getAttribute("data-key") ?? node.getAttribute("name") ?? node.classList[0];
  return `${node.nodeName} ${key}`;
}

/** The attributes that tell what a person has done with an element, which a redraw cannot know. */
const LIVE = new Set(["open", "aria-busy", "data-taken"]);

/** @param {Node} old @param {Node} fresh */
function update(old, fresh) {
  if (!(old instanceof HTMLElement || old instanceof SVGElement) || !(fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (LIVE.has(name) || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  const events = handlers.get(fresh) ?? [];
  for (const name of [...(handlers.get(old) ?? []), ...events]) {
    Reflect.set(old, name, Reflect.get(fresh, name));
  }
  handlers.set(old, events);
  const choice = old instanceof HTMLSelectElement && chosenByHand(old);
  redraw(old, [...fresh.childNodes]);
  if (choice) choice.selected = true;
  return old;
}

/** The option that a person picked, if any. A new suggestion must not push aside what a person
 * chose.
 * @param {HTMLSelectElement} select */
function chosenByHand({ options, selectedOptions: [chosen] }) {
  return [...options].some((each) => each.defaultSelected && each !== chosen) && chosen;
}

/** @type {Promise<unknown>[]} */
const styles = [];

/** Load a panel's stylesheet: `useStyles(new URL("map.css", import.meta.url))`. @param {URL} url */
export function useStyles(url) {
  const link = el("link", { rel: "stylesheet", href: url.pathname });
  styles.push(new Promise((done) => Object.assign(link, { onload: done, onerror: done })));
  document.head.append(link);
}

/** Wait for the panels' stylesheets, before what must not be measured or seen before it has its
 * looks. */
export const stylesLoaded = () => Promise.all(styles);

/** `max_hp` as "Max hp". @param {string} name */
export function wordsOf(name) {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/** The JSON Pointer to a value in the view. @param {(string | number)[]} keys */
export function pointer(...keys) {
  return keys.map((key) => `/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
}

/** The keys in a JSON Pointer. @param {string} path */
export function keysOf(path) {
  return path
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
}

/** A count with its noun, such as "3 rolls". @param {number} count @param {string} thing */
export const counted = (count, thing) =>
  `${count.toLocaleString("en")} ${thing}${count === 1 ? "" : "s"}`;

/** Have the browser save a file. @param {string} name @param {BlobPart[]} parts */
export function download(name, parts) {
  const href = URL.createObjectURL(new Blob(parts));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
