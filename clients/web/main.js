/** Chooses the page for the address: the home page, the door to a table, or the table. */

import "./older-browsers.js";
import { door } from "./pages/door.js";
import { showTrouble } from "./pages/frame.js";
import { home } from "./pages/home.js";

// Both a new fragment and the back button mean another seat or page.
addEventListener("popstate", () => location.reload());

const [, table] = location.pathname.match(/^\/t\/([\w-]+)/) ?? [];
(table ? door(table, location.hash.slice(1)) : home()).catch(showTrouble);
