/** The viewer as a page of its own, for an export or the sample game. */

import "../older-browsers.js";
import { el, redraw } from "../dom.js";
import { icon } from "../icons.js";
import { brand, credit, showPage, showSimplePage, themeSwitch } from "../pages/frame.js";
import { fetchPicturesBy } from "../pictures/files.js";
import { uploadProgress } from "../upload-progress.js";
import { openExport } from "./export-reader.js";
import { unsound } from "./proof.js";
import { viewerOf } from "./viewer.js";

/** So that a slow file does not replace one that was chosen after it. */
let latest = 0;

/** @param {() => Promise<ArrayBuffer>} read */
async function open(read) {
  const mine = ++latest;
  const status = el("div", { class: "empty", role: "status" }, "Checking the log…");
  showSimplePage("threshold", status);
  try {
    const reader = await openExport(new Uint8Array(await read()), (sent, size) =>
      redraw(status, "Opening the log…", uploadProgress(sent, size)),
    );
    if (mine !== latest) return;
    fetchPicturesBy(reader.ask);
    const { name } = reader.view.table;
    document.title = `${name} · Rollbook`;
    const whose = el("span", { class: "tag" }, `${reader.role}'s export`);
    const head = el(
      "header",
      { class: "running-head" },
      brand(),
      el("h1", {}, name),
      whose,
      themeSwitch(),
    );
    const viewer = viewerOf(reader, 1);
    showPage("replay-page", head, el("main", {}, viewer.node), el("footer", {}, credit()));
    viewer.draw();
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (read === sample && !still) viewer.play();
  } catch (error) {
    if (mine === latest) offer(unsound(error));
  }
}

async function sample() {
  const response = await fetch(new URL("sample.jsonl", import.meta.url));
  if (!response.ok) throw new Error("This server has no sample game.");
  return response.arrayBuffer();
}

/** @param {FileList | null | undefined} files */
function openFile(files) {
  const file = files?.[0];
  if (!file) return;
  history.replaceState(null, "", location.pathname);
  open(() => file.arrayBuffer());
}

/** @param {HTMLElement} [trouble] */
function offer(trouble) {
  const input = el("input", {
    type: "file",
    class: "unseen",
    onchange: () => openFile(input.files),
  });
  showSimplePage(
    "threshold stack loose",
    trouble,
    el(
      "div",
      { class: "framed stack" },
      icon("book"),
      el("h1", {}, "Open an export"),
      el("p", {}, "Replay a game from its log, ask why of any number, and check every die."),
      el("label", { class: "button primary" }, icon("upload"), "Choose a file", input),
      el(
        "p",
        {},
        "Or drop one here, or ",
        el("a", { href: "#sample" }, "watch a sample game"),
        ".",
      ),
    ),
    el(
      "small",
      {},
      "Your browser verifies the file. It is then sent to this server, which reads it out to " +
        "you and forgets it when you leave.",
    ),
  );
}

function route() {
  latest++;
  if (location.hash === "#sample") open(sample);
  else offer();
}

addEventListener("hashchange", route);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  openFile(event.dataTransfer?.files);
});
route();
