import { button, h } from "../shared/dom";
import { type About, request } from "./api";
import type { Connection } from "./connection";
import { type Problem, carefulButton } from "./widgets";

function invitation(id: string, about: About, problem: Problem): HTMLElement[] {
  const base = about.public_url ? about.public_url.replace(/\/?$/, "/") : location.href.split("#")[0];
  const link = h("input", {
    readonly: true,
    value: `${base}#/game/${id}`,
    "aria-label": "Invitation link",
    class: "link",
  });
  const copy = button(
    "Copy the link",
    () => {
      link.select();
      // The clipboard is there only over HTTPS and on this machine; elsewhere the link stays selected.
      problem.guard(async () => {
        if (!window.isSecureContext) throw new Error("Copy the selected link by hand.");
        await navigator.clipboard.writeText(link.value);
        copy.textContent = "Copied";
      });
    },
    { class: "primary" },
  );
  const cancel = (): void =>
    problem.guard(async () => {
      await request("DELETE", `games/${id}`);
      location.hash = "#/";
    });
  const caveat =
    "This link works only on this computer. To let others in, start Fogbow with --host or --public-url.";
  return [
    link,
    copy,
    button("Cancel", cancel),
    ...(about.local_only ? [h("p", { class: "faint" }, caveat)] : []),
  ];
}

/** The buttons for what a player can do now, moves aside. */
export function gameActions(game: Connection, about: About, problem: Problem): HTMLElement[] {
  const { state } = game;
  const answer = (action: "draw" | "rematch", label: string, wanted: boolean): HTMLElement =>
    button(label, () => problem.guard(() => game.act(action, { wanted })));
  const offer = (action: "draw" | "rematch", label: string): HTMLElement[] => {
    const from = action === "draw" ? state.draw_offer : state.rematch_offer;
    if (!from) return [answer(action, label, true)];
    if (from === state.side) return [answer(action, `Withdraw the ${action} offer`, false)];
    return [
      h("strong", {}, `${state[from]} offers a ${action}.`),
      answer(action, "Accept", true),
      answer(action, "Decline", false),
    ];
  };

  if (state.status === "waiting") return invitation(state.id, about, problem);
  if (state.status === "playing") {
    const resign = carefulButton("Resign", () => problem.guard(() => game.act("resign")));
    return [...(state.level === 0 ? offer("draw", "Offer a draw") : []), resign];
  }
  return [
    h("a", { class: "button primary", href: `#/review/${state.id}` }, "Review the game"),
    ...(state.rematch
      ? [h("a", { class: "button", href: `#/game/${state.rematch}` }, "Go to the rematch")]
      : offer("rematch", "Rematch")),
    h("a", { class: "button", href: "#/" }, "New game"),
  ];
}
