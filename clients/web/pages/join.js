/** The page for joining a table. An invite asks for a name, and a seat's own link for nothing. */

import { el, redraw } from "../dom.js";
import { submitting } from "../overlays.js";
import { errorLine, fold, labelled } from "../parts.js";
import { readStored, seatOf, seats } from "../storage.js";
import { openTable } from "../table/page.js";
import { askOnce, randomId } from "../wire.js";
import { showSimplePage } from "./frame.js";
import { illustration } from "./illustration.js";
import { rememberSeat, takeSeat } from "./take-seat.js";
import { askedAt, waitForSeat } from "./waiting-room.js";

/** @import { Json } from "../connection.js" */

/** More seats than this would push the name's field off a phone. The rest are found by name. */
const MOST_LISTED = 8;

/** @param {string} a @param {string} b */
const sameName = (a, b) => a.trim().toLowerCase() === b.trim().toLowerCase();

/** @param {string} table @param {string} token */
export async function joinPage(table, token) {
  if (!token) throw new Error("This link is cut short: it needs the part after the #.");
  if (seatOf(token)) return void openTable(table, token);
  const { seat, role, origin, view } = await askOnce(location.origin, {
    type: "join",
    table,
    token,
    watch: true,
  });
  if (seat || role === "spectator") return void openTable(table, token);
  document.title = `${view.table.name} · Rollbook`;

  /** @type {Json[]} */
  const seated = Object.values(view.seats).filter((each) => each.role === role);
  /** What this browser has kept of the seats here, or at a table of which this is a copy. */
  const known = seats().filter(
    (kept) =>
      (kept.table === table || (kept.origin ?? kept.table) === origin) &&
      kept.role === role &&
      seated.some(({ name }) => name === kept.name),
  );

  /** @param {Json} wanted */
  async function returnTo(wanted) {
    const former = known.find((kept) => kept.name === wanted.name && kept.table !== table);
    const welcome = await waitForSeat({ table, token, former_token: former?.token }, wanted, show);
    if (welcome) openTable(table, rememberSeat({ table, token }, welcome));
  }

  /** A seat with its characters, by which its player will know it.
   * @param {Json} each @param {string} words @param {boolean} [primary] */
  function seatButton(each, words, primary) {
    const played = Object.values(view.characters)
      .filter(({ owner, follower, status }) => owner === each.id && !follower && status !== "dead")
      .map(({ name }) => name);
    return el(
      "button",
      { type: "button", class: primary && "primary", onclick: () => returnTo(each) },
      words,
      played.length > 0 && ` (${played.slice(0, 3).join(", ")})`,
    );
  }

  function waysBack() {
    const here = known.filter((kept) => kept.invite === token);
    const rest = seated.filter(({ name }) => !here.some((kept) => kept.name === name));
    const own = rest.filter(
      ({ name }) => role === "referee" || known.some((kept) => kept.name === name),
    );
    const links = here.map((kept) =>
      el(
        "a",
        { class: "button primary", href: `#${kept.token}` },
        `Return to your seat as ${kept.name}`,
      ),
    );
    const returns = own
      .slice(0, MOST_LISTED)
      .map((each) => seatButton(each, `Return to your seat as ${each.name}`, true));
    const others = rest
      .filter((each) => !own.includes(each))
      .slice(0, MOST_LISTED)
      .map((each) => seatButton(each, `I am ${each.name}`));
    return { likely: [...links, ...returns], others };
  }

  function show() {
    const { likely, others } = waysBack();
    // At a copy of a table, nearly everyone who comes has a seat already.
    const expected = table !== origin && !likely.length && others.length > 0;
    showSimplePage(
      "door framed stack",
      illustration(),
      el("p", { class: "faint" }, `You are invited, as a ${role}, to`),
      el("h1", {}, view.table.name),
      likely,
      expected && [el("p", {}, "Played here before? Take your own seat."), ...others],
      nameForm(!likely.length && !expected),
      !expected && others.length > 0 && fold("I have a seat already", others),
    );
  }

  // The same key for every try, so that a lost reply makes no second seat.
  const key = randomId();

  /** @param {boolean} primary */
  function nameForm(primary) {
    const choice = el("div", { class: "stack" });
    const sit = el("button", { class: primary && "primary" }, "Sit down");
    const offer = (/** @type {Json[]} */ namesakes) => {
      sit.hidden = namesakes.length > 0;
      redraw(
        choice,
        namesakes.length > 0 && [
          el(
            "p",
            { role: "status" },
            `${namesakes[0]?.name} has a seat here already. Is it yours?`,
          ),
          ...namesakes.map((each) => seatButton(each, `Yes, I am ${each.name}`, true)),
          el("button", { value: "new" }, "No, give me a new seat"),
        ],
      );
    };
    const name = el("input", {
      required: true,
      maxlength: 80,
      autocomplete: "nickname",
      oninput: () => offer([]),
    });
    const onsubmit = submitting(async (_, button) => {
      const namesakes = seated.filter((each) => sameName(each.name, name.value));
      const anew = button?.getAttribute("value") === "new";
      if (namesakes.length && !anew) return offer(namesakes.slice(0, MOST_LISTED));
      openTable(table, await takeSeat({ table, token, name: name.value, key }));
    });
    return el(
      "form",
      { class: "stack", onsubmit },
      labelled("Your name", name, role === "player" && "Your own. Your character's comes next."),
      errorLine(),
      sit,
      choice,
    );
  }

  const awaited = seated.find(({ id }) => id === readStored(askedAt(table))?.seat);
  if (awaited) await returnTo(awaited);
  else show();
}
