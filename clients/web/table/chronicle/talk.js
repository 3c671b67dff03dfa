/** The line for talk and whispers. */

import { el, redraw } from "../../dom.js";
import { choicesOf } from "../../forms/fields.js";
import { icon } from "../../icons.js";
import { complain } from "../../overlays.js";
import { offered } from "../moves/offers.js";

/** @import { Panel, Table } from "../../panel.js" */

/** @param {Table} table @returns {Panel} */
export function talkBox(table) {
  const text = el("input", {
    "aria-label": "Say",
    placeholder: "Say or do…",
    autocomplete: "off",
    enterkeyhint: "send",
  });
  const to = el("select", { "aria-label": "To" });
  const unsent = el("ul", { class: "unsent plain faint" });

  /** Send what was typed. The box is free for the next line at once. One that is refused comes
   * back to it.
   * @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const said = text.value;
    if (!said.trim()) return;
    text.value = "";
    const line = el("li", {}, `Sending: ${said}`);
    unsent.append(line);
    try {
      await table.play("say", { text: said, to: to.value ? [to.value] : undefined });
    } catch (error) {
      text.value = `${said} ${text.value}`.trim();
      complain(error);
    }
    line.remove();
  }

  const send = el("button", { class: "primary", "aria-label": "Send" }, icon("send"));
  const node = el(
    "form",
    { class: "talk", onsubmit },
    unsent,
    el("div", { class: "joined" }, to, text, send),
  );

  function draw() {
    const offer = offered(table, "say");
    node.hidden = !offer;
    if (!offer) return;
    const seats = choicesOf(offer.schema.properties.to.items) ?? [];
    const whispers = seats.map((seat) =>
      el("option", { key: seat.const, value: seat.const }, `Whisper to ${seat.title}`),
    );
    redraw(to, el("option", { value: "" }, "To all"), whispers);
  }
  return { node, draw };
}
