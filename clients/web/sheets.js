/** The view, drawn: characters, the fight, the dungeon and the seats. */

import { el, find } from "./dom.js";

const all = Object.values;
const line = (...parts) => parts.some(Boolean) && el("p", {}, parts.filter(Boolean).join(" · "));
const conditions = (bearer) => all(bearer.conditions).map(({ name }) => name);
const hp = (body) => "hp" in body && `${body.hp} of ${body.max_hp} HP`;

const ABILITIES = ["str", "dex", "con", "int", "wis", "cha"];
const scores = (character) =>
  Object.entries(character.scores)
    .sort(([a], [b]) => ABILITIES.indexOf(a) - ABILITIES.indexOf(b))
    .map(([name, score]) => `${name.toUpperCase()}\u00a0${score}`);

function section(id, title, children) {
  const content = children.filter(Boolean);
  return content.length ? el("section", { id }, el("h2", {}, title), ...content) : "";
}

function card({ name, aside, down, path }, ...lines) {
  const heading = el("h3", {}, name, " ", aside && el("small", {}, aside));
  const where = path && el("details", { className: "extras" }, el("summary", {}, "Path"), path);
  return el("div", { className: down ? "card down" : "card" }, heading, ...lines, where);
}

/** @param {any} view @param {string[]} online @param {{role: string, seat: string | null}} me */
export function drawSheets(view, online, me) {
  // A ruling names its value by path, so the referee needs to see them.
  const path = (text) => me.role === "referee" && text;

  const character = (c) =>
    card(
      {
        name: c.name,
        aside: `${c.playbook}, level ${c.level}, played by ${view.seats[c.lent_to ?? c.owner].name}`,
        down: c.status === "dead",
        path: path(`/characters/${c.id}/hp`),
      },
      line(hp(c), c.status !== "standing" && c.status, ...conditions(c)),
      line(...scores(c)),
      line(c.weapon && `${c.weapon.name} (d${c.weapon.die})`, c.armour?.name, c.shield && "shield"),
      line(...all(c.items).map(({ name, count }) => `${name} × ${count}`), ...c.spells),
    );

  const foe = (f) =>
    card(
      {
        name: f.name,
        aside: f.dead ? "dead" : f.hurt ? "hurt" : "unhurt",
        down: f.dead,
        path: path(`/combat/foes/${f.id}/${f.row ? "row" : "hp"}`),
      },
      line(
        f.row?.length && `[${f.row.map((die) => die.join("/")).join(", ")}]`,
        hp(f),
        "ac" in f && `AC ${f.ac}`,
        ...conditions(f),
      ),
    );

  const groups = all(view.dungeon.groups);
  const group = (g) =>
    line(
      `${g.name}: ${view.dungeon.areas[g.area]?.name ?? "not yet anywhere"}`,
      g.turn && `${g.turn.kind} turn ${g.turns[g.turn.kind]}`,
      g.turn?.hazard,
      ...conditions(g),
    );

  const area = (a) =>
    card(
      {
        name: a.name,
        aside: groups.some((g) => g.area === a.id) ? "here" : !a.explored && "unexplored",
        path: path(`/dungeon/areas/${a.id}/description`),
      },
      line(a.description),
      line(a.notes && `Notes: ${a.notes}`),
    );

  const waiting = all(view.prompts).filter((p) => me.role !== "referee" && p.seat !== me.seat);
  const awaited = (p) => line(`${view.seats[p.seat]?.name ?? "The referee"}: ${p.question}`);
  const seat = (s) => `${s.name} (${s.role}${online.includes(s.id) ? "" : ", away"})`;

  find("#sheets").replaceChildren(
    section("waiting", "Waiting for", waiting.map(awaited)),
    section("fight", "The fight", all(view.combat.foes).map(foe)),
    section("party", "Characters", all(view.characters).map(character)),
    section("dungeon", "The dungeon", [...groups.map(group), ...all(view.dungeon.areas).map(area)]),
    section("seats", "Seats", [line(...all(view.seats).map(seat))]),
  );
}
