import { h } from "./dom";

export function credits(): HTMLElement {
  return h(
    "footer",
    { class: "faint" },
    "Fogbow is free software under the GNU GPL. Its search is the method of Obscuro, by Brian Hu Zhang and ",
    "Tuomas Sandholm. The board is Lichess's chessground, and the pieces are by Colin M. L. Burnett.",
  );
}
