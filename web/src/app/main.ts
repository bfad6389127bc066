import "../shared/base.css";
import "./app.css";

import { credits } from "../shared/credits";
import { h, setChildren } from "../shared/dom";
import { themeButton } from "../shared/settings";
import { type About, get, isPassing, messageOf, sleep } from "./api";
import { gamePage, homePage, reviewPage } from "./pages";
import { muteButton } from "./sounds";

const main = h("main");
let about: About | undefined;
let visit = new AbortController();

async function page(signal: AbortSignal): Promise<HTMLElement> {
  about ??= await get<About>("about", signal);
  const [, kind, id = ""] = /^#\/(game|review)\/(\w+)/.exec(location.hash) ?? [];
  if (kind === "game") return gamePage(id, about, signal);
  return kind === "review" ? reviewPage(id, signal) : homePage(about, signal);
}

async function navigate(): Promise<void> {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  document.title = "Fogbow";
  for (; !signal.aborted; await sleep(2000)) {
    try {
      const content = await page(signal);
      if (!signal.aborted) setChildren(main, content);
      return;
    } catch (error) {
      if (signal.aborted) return;
      const message = h("p", { role: "alert" }, messageOf(error), isPassing(error) && " Trying again…");
      setChildren(
        main,
        h("section", { class: "card narrow" }, message, h("a", { href: "#/" }, "Back to the start")),
      );
      if (!isPassing(error)) return;
    }
  }
}

document.body.append(
  h(
    "header",
    { class: "row spread" },
    h("h1", {}, h("a", { href: "#/" }, "Fogbow")),
    h("div", { class: "switch" }, muteButton(), themeButton()),
  ),
  main,
  credits(),
);
window.addEventListener("hashchange", () => void navigate());
void navigate();
