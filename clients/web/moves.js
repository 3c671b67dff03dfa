/** The moves that the server offers this seat, and the prompts among them. */

import { el, find, reconcile } from "./dom.js";
import { field, realDice } from "./fields.js";

const OFTEN_REPEATED = ["say", "roll"];
const drawn = new WeakMap();

/** Draws `{moves, overridable}` from the `moves` query. `play` sends a move. */
export function drawMoves({ moves, overridable }, view, me, play) {
  const prompts = new Map();
  for (const prompt of Object.values(view.prompts)) {
    const offers = moves.filter(({ args }) => args.prompt === prompt.id);
    const key = JSON.stringify([prompt, offers]);
    if (offers.length) prompts.set(key, () => promptCard(prompt, offers, view, me, play));
  }
  reconcile(find("#prompts div"), prompts);
  find("#prompts").hidden = !prompts.size;

  const offers = [...moves, ...overridable].filter(({ args }) => !args.prompt);
  if (me.role === "player" && !Object.values(view.characters).some((c) => c.owner === me.seat)) {
    offers.sort((a, b) => (b.move === "create_character") - (a.move === "create_character"));
  }
  const keyOf = ({ move, args, refusal }) => JSON.stringify([move, args, Boolean(refusal)]);
  const parent = find("#moves div");
  reconcile(parent, new Map(offers.map((offer) => [keyOf(offer), () => moveForm(play)])));
  offers.forEach((offer, index) => drawn.get(parent.children[index])(offer));
  find("#moves").hidden = false;
}

function oddsOf({ odds }) {
  const percent = (chance) => Math.round(100 * chance.split("/").reduce((a, b) => a / b));
  return odds.map(({ outcome, chance }) => `${percent(chance)}% ${outcome}`).join(", ");
}

/** A form that stays as it was filled in until its move has been accepted. */
function sendingForm(send, ...children) {
  const error = el("p", { className: "error", role: "alert" });
  const form = el("form", {}, ...children, error);
  form.onsubmit = async (event) => {
    event.preventDefault();
    const buttons = form.querySelectorAll("button");
    for (const button of buttons) button.disabled = true;
    error.textContent = "";
    try {
      await send(event.submitter);
      form.reset();
    } catch (refusal) {
      error.textContent = refusal.message;
    }
    for (const button of buttons) button.disabled = false;
  };
  return form;
}

function promptCard(prompt, offers, view, me, play) {
  const mine = prompt.seat === me.seat;
  const text = el("input", { autocomplete: "off" });
  const dice = realDice();
  const sends = new Map();
  const button = (offer) => {
    const odds = el("small", {}, oddsOf(offer));
    const node = el("button", { className: "option" }, offer.label, odds);
    sends.set(node, offer);
    return node;
  };
  const send = (submitter) => {
    const { move, args } = sends.get(submitter);
    const words = move === "answer" && text.value ? { text: text.value } : {};
    return play(move, { ...args, ...words }, dice.read());
  };
  const ownWords = { move: "answer", label: "Answer in words", args: { prompt: prompt.id }, odds: [] };
  const form = sendingForm(
    send,
    el("h3", {}, prompt.question),
    !mine && prompt.seat && el("small", {}, `Asked of ${view.seats[prompt.seat].name}`),
    // First among the buttons, so that Enter in the text box sends the words and picks no option.
    ...(prompt.free_text
      ? [el("label", {}, prompt.audience ? "Words" : "Words, for all to read", text), button(ownWords)]
      : []),
    ...offers.map(button),
    !prompt.free_text && dice.node,
  );
  form.className = mine ? "card asked" : "card";
  return form;
}

/** A move's form outlives changes to its offer: only a field whose schema changed is drawn anew. */
function moveForm(play) {
  const fields = new WeakMap();
  const [summary, about, inputs] = [el("summary"), el("p", { className: "faint" }), el("div")];
  const button = el("button", { className: "primary" });
  const dice = realDice();
  let offer;

  async function send() {
    const given = [...inputs.children].map((node) => fields.get(node)());
    const { override, ...args } = Object.fromEntries(given.filter(([, v]) => v !== undefined));
    await play(offer.move, { ...offer.args, ...args }, { override, ...dice.read() });
    node.open = OFTEN_REPEATED.includes(offer.move);
  }

  function draw(latest) {
    offer = latest;
    const { description, properties, required = [] } = offer.schema;
    dice.node.hidden = !offer.rolls;
    dice.expect(offer.first_roll);
    summary.textContent = button.textContent = offer.label;
    about.textContent = [description, oddsOf(offer)].filter(Boolean).join(" ");
    const open = Object.entries(properties).filter(([, schema]) => !("const" in schema));
    if (offer.refusal) {
      node.classList.add("overridable");
      summary.append(el("small", {}, " (by override)"));
      const reason = { type: "string", title: "Reason to override", description: offer.refusal };
      open.push(["override", reason]);
    }
    const make = (name, schema) => {
      const { node, read } = field(schema, name === "override" || required.includes(name));
      fields.set(node, () => [name, read()]);
      return node;
    };
    reconcile(inputs, new Map(open.map((each) => [JSON.stringify(each), () => make(...each)])));
  }

  const form = sendingForm(send, about, inputs, dice.node, button);
  const node = el("details", { className: "move" }, summary, form);
  drawn.set(node, draw);
  return node;
}
