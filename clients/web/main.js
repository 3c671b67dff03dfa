/** Chooses the page for the address: the home page, the page for joining a table, or the table. */

import "./older-browsers.js";
import { showTrouble } from "./pages/frame.js";
import { home } from "./pages/home.js";
import { joinPage } from "./pages/join.js";

// Both a new fragment and the back button mean another seat or page.
addEventListener("popstate", () => location.reload());

const [, table] = location.pathname.match(/^\/t\/([\w-]+)/) ?? [];
(table ? joinPage(table, location.hash.slice(1)) : home()).catch(showTrouble);
