import "../shared/base.css";

import { titleOf } from "../review/panels";
import { ReviewView } from "../review/review_view";
import type { Review } from "../review/types";
import { credits } from "../shared/credits";
import { h, setChildren } from "../shared/dom";
import { themeButton } from "../shared/settings";

const reviews = [...document.querySelectorAll("script.review")].map(
  (script) => JSON.parse(script.textContent) as Review,
);
const title = h("h1");
const main = h("main");
let shown = new AbortController();

function show(review: Review | undefined): void {
  if (!review) return;
  shown.abort();
  shown = new AbortController();
  setChildren(title, `${titleOf(review)} `, h("span", { class: "faint" }, review.outcome));
  const gradedSide = review.moves.find((move) => move.grade)?.grade?.side;
  setChildren(main, new ReviewView(review, shown.signal, { orientation: gradedSide }).element);
}

const games: HTMLSelectElement = h(
  "select",
  { "aria-label": "Game", hidden: reviews.length < 2, onchange: () => show(reviews[games.selectedIndex]) },
  ...reviews.map((review, index) => h("option", {}, `${index + 1}. ${review.name}`)),
);
document.body.append(
  h("header", { class: "row spread" }, title, h("div", { class: "row" }, games, themeButton())),
  main,
  credits(),
);
show(reviews[0]);
