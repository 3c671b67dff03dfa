/** Chooses the page for the address: the home page, the door to a table, or the table. */

import { askOnce, randomId } from "./connection.js";
import { el, find, notify, show } from "./dom.js";
import { remember, seats } from "./memory.js";
import { openTable } from "./table.js";

/** Run `action` on submit, one at a time, showing what goes wrong. */
function onSubmit(form, action) {
  const button = form.querySelector("button");
  form.onsubmit = async (event) => {
    event.preventDefault();
    button.disabled = true;
    try {
      notify();
      await action(form.elements);
    } catch (error) {
      notify(error.message);
    }
    button.disabled = false;
  };
}

async function sitDown(table, invite, name, key, more = {}) {
  const { seat_token: token, view } = await askOnce({ type: "join", table, token: invite, name, key });
  remember({ table, token, invite, name, title: view.table.name, ...more });
  return token;
}

function enter(table, token) {
  history.replaceState(null, "", `/t/${table}#${token}`);
  openTable(table, token);
}

function home() {
  show("home");
  const form = find("#create");
  const hostKey = form.elements.host_key;
  hostKey.value = new URLSearchParams(location.hash.slice(1)).get("host_key") ?? "";
  // The same key for every try, so that a lost reply makes no second table or seat.
  const key = randomId();
  onSubmit(form, async (fields) => {
    const request = { type: "create", name: fields.table.value, key, host_key: hostKey.value || null };
    const { table, tokens } = await askOnce(request).catch((error) => {
      if (error.code === "unauthorized") hostKey.parentElement.hidden = false;
      throw error;
    });
    const invites = { player: tokens.player, spectator: tokens.spectator };
    const token = await sitDown(table, tokens.referee, fields.referee.value, key, { invites });
    history.pushState(null, "", location.href);
    enter(table, token);
  });
  const items = seats().map(({ table, token, title, name }) =>
    el("li", {}, el("a", { href: `/t/${table}#${token}` }, title), ` as ${name}`),
  );
  find("#known ul").replaceChildren(...items);
  find("#known").hidden = !items.length;
}

async function door(table, token) {
  if (!token) throw new Error("This link is cut short: it needs the part after the #.");
  if (seats().some((seat) => seat.token === token)) return enter(table, token);
  const { seat, role, view } = await askOnce({ type: "join", table, token, watch: true });
  if (seat || role === "spectator") return enter(table, token);

  show("door");
  const returning = seats().filter(({ invite }) => invite === token);
  find("#door p").append(
    `You are invited to ${view.table.name} as a ${role}. `,
    ...returning.map((s) => el("a", { href: `#${s.token}` }, `Return to your seat as ${s.name}. `)),
  );
  const key = randomId();
  onSubmit(find("#door form"), async ({ name }) => {
    enter(table, await sitDown(table, token, name.value, key));
  });
}

// Both a new fragment and the back button mean another seat or page.
addEventListener("popstate", () => location.reload());

const [, table] = location.pathname.match(/^\/t\/([\w-]+)/) ?? [];
if (table) door(table, location.hash.slice(1)).catch((error) => notify(error.message));
else home();
