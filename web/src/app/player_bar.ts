import { type Color, type Role, roles } from "../shared/chess";
import { h, setChildren } from "../shared/dom";
import { clockTime } from "../shared/format";
import type { Connection } from "./connection";
import { playSound } from "./sounds";

const lowTimeMs = 15_000;

/** A side's name, the pieces that it has taken, and its clock. */
export class PlayerBar {
  private readonly name = h("strong");
  private readonly taken = h("span", { class: "taken cg-wrap", role: "img" });
  private readonly clock = h("span", { class: "clock", role: "timer" });
  readonly element = h("div", { class: "player" }, this.name, this.taken, this.clock);
  private wasLow = true;

  constructor(
    private readonly color: Color,
    private readonly game: Connection,
  ) {}

  draw(): void {
    const { state, views } = this.game;
    this.name.className = `disc ${this.color}`;
    this.name.textContent = state[this.color] || "Waiting for a friend";
    this.element.classList.toggle("to-move", state.status === "playing" && state.turn === this.color);

    // Only captures, which both sides know of. A count of material would give promotions away.
    const taken = views
      .map((ply) => (this.color === state.side ? ply.took : ply.lost?.piece))
      .filter((role): role is Role => role !== undefined)
      .sort((a, b) => roles.indexOf(a) - roles.indexOf(b));
    const figures = taken.map((role) => {
      const figure = document.createElement("piece");
      figure.className = `${this.color === "white" ? "black" : "white"} ${role}`;
      return figure;
    });
    setChildren(this.taken, ...figures);
    this.taken.setAttribute("aria-label", `Taken: ${taken.join(", ") || "nothing"}`);
    this.tick();
  }

  /** The server keeps the time. This only counts down from what it last said. */
  tick(): void {
    const { state, receivedAt } = this.game;
    this.clock.hidden = !state.clock;
    if (!state.clock) return;
    const runs = state.clock.running && state.turn === this.color;
    const left = state.clock[this.color] - (runs ? performance.now() - receivedAt : 0);
    const isLow = left < lowTimeMs;
    if (isLow && !this.wasLow && this.color === state.side) playSound("lowTime");
    this.wasLow = isLow;
    this.clock.textContent = clockTime(left);
    this.clock.classList.toggle("low", isLow);
  }
}
