/** Lays out the panels: one at a time on a phone, and up to three side by side on a wide screen. */

import { el, redraw, stylesLoaded } from "../../dom.js";
import { icon } from "../../icons.js";
import { messageOf } from "../../overlays.js";
import { PANELS } from "../panels.js";
import { myPrompts } from "../play/prompts.js";

/** @import { Panel } from "../../panel.js" @import { Listing, Make } from "../panels.js"
 * @import { TableState } from "../state.js" */

/** @typedef {{listing: Listing, pane: HTMLElement, loading?: boolean, make?: Make, panel?: Panel}} Place */

export class PanelLayout {
  node = el("main", { class: "panel-layout" });
  nav = el("nav", { class: "tabs", "aria-label": "Panels" });
  #table;
  #chosen = "play";
  /** @type {Map<string, Place>} */
  #panes = new Map();

  /** @param {TableState} table */
  constructor(table) {
    this.#table = table;
    for (const listing of PANELS) {
      const { name, title, docks } = listing;
      const pane = el("section", {
        class: "pane",
        id: name,
        "aria-label": title,
        tabindex: 0,
        hidden: true,
      });
      this.#panes.set(name, { listing, pane });
      this.node.append(pane);
      if (docks) matchMedia(docks).addEventListener("change", () => this.draw());
    }
  }

  /** @param {string} name */
  show(name) {
    if (!this.inSight(name)) this.#chosen = name;
    this.draw();
  }

  /** @param {string} name */
  inSight(name) {
    return this.#panes.get(name)?.pane.hidden === false;
  }

  draw() {
    const focused = document.activeElement?.closest(".pane");
    const mine = PANELS.filter(({ roles }) => roles.includes(this.#table.me.role));
    const docked = mine.filter(({ docks }) => docks && matchMedia(docks).matches);
    const tabbed = mine.filter((listing) => !docked.includes(listing));
    const current = tabbed.find(({ name }) => name === this.#chosen) ?? tabbed[0];
    for (const [name, place] of this.#panes) {
      const beside = docked.includes(place.listing) && !current?.displaces?.includes(name);
      place.pane.hidden = !beside && place.listing !== current;
      place.pane.classList.toggle("docked", beside);
      if (place.pane.hidden) continue;
      place.make ??= place.listing.make;
      if (!place.make) this.#load(place);
      else if (!place.panel) {
        place.panel = place.make(this.#table);
        place.pane.replaceChildren(place.panel.node);
      }
      place.panel?.draw();
    }
    this.#table.keepEveryOffer(Boolean(current?.everyOffer));
    // A button goes when its move has been made. The keyboard should not be sent back to the top.
    if (focused instanceof HTMLElement && document.activeElement === document.body)
      focused.focus({ preventScroll: true });
    // For programs that drive the page, which must know when it has caught up.
    this.node.dataset.seq = String(this.#table.settledAt);
    redraw(this.nav, ...tabbed.map((listing) => this.#tab(listing, listing === current)));
  }

  /** Import a panel's code. A browser does not try a failed import again, so this waits until
   * the server can be reached.
   * @param {Place} place */
  async #load(place) {
    if (place.loading) return;
    redraw(place.pane, el("p", { class: "empty" }, "Turning the page…"));
    if (this.#table.connection.status !== "joined") return;
    place.loading = true;
    try {
      const make = await place.listing.load?.();
      await stylesLoaded();
      place.make = make;
    } catch (error) {
      const advice = `This panel could not be fetched; reload the page. ${messageOf(error)}`;
      return redraw(place.pane, el("p", { class: "error", role: "alert" }, advice));
    }
    this.draw();
  }

  /** @param {Listing} listing @param {boolean} current */
  #tab({ name, title, icon: picture, minor }, current) {
    const table = this.#table;
    const waiting = name === "play" && myPrompts(table).length;
    return el(
      "button",
      {
        key: name,
        class: minor && "minor",
        "aria-current": current ? "page" : null,
        onclick: () => this.show(name),
      },
      icon(picture),
      name === "party" && table.me.role === "player" ? "Sheet" : title,
      !current && name === "chronicle" && table.unread.badge(),
      !current &&
        Boolean(waiting) &&
        el("span", { class: "badge" }, waiting, el("span", { class: "unseen" }, " waiting")),
    );
  }
}
