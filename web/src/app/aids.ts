import type { Belief } from "../review/types";
import type { Scene } from "../shared/board";
import { opposite } from "../shared/chess";
import { button, h } from "../shared/dom";
import { boardCount } from "../shared/format";
import { type HeatFilter, heatSelect } from "../shared/heat";
import { type SeatState, get } from "./api";
import { Problem } from "./widgets";

/** Training aids against the engine. The server works them out from this player's own views. */
export class Aids {
  readonly element: HTMLElement;
  private readonly problem = new Problem();
  private readonly note = h("p", { class: "faint" });
  private readonly hintButton = button("Hint", () => this.askForHint());
  private filter: HeatFilter = "off";
  private belief?: Belief & { ply: number };
  private hint?: { ply: number; move: string };
  private heatAskedAt = -1;

  constructor(
    private state: SeatState,
    private readonly onChange: () => void,
  ) {
    const heat = heatSelect((filter) => {
      this.filter = filter;
      onChange();
    });
    this.element = h(
      "details",
      { class: "card" },
      h("summary", {}, "Training aids"),
      h(
        "div",
        { class: "stack" },
        h("div", { class: "row" }, state.rules === "fog" && heat, this.hintButton),
        this.note,
        this.problem.element,
      ),
    );
  }

  follow(state: SeatState): void {
    this.state = state;
    this.element.hidden = state.level === 0 || state.status !== "playing";
    this.hintButton.disabled = state.moves.length === 0;
    if (this.filter === "off" || state.moves.length === 0 || this.heatAskedAt === state.ply) return;
    this.heatAskedAt = state.ply;
    this.problem.guard(async () => {
      this.belief = await get<Belief & { ply: number }>(`games/${state.id}/heat`);
      this.onChange();
    });
  }

  /** What they add to the board at that ply. */
  marks(ply: number): Pick<Scene, "heat" | "arrows"> {
    const belief = this.filter !== "off" && this.belief?.ply === ply ? this.belief : undefined;
    this.note.textContent = belief
      ? `Your belief: ${boardCount(belief.size, belief.certainty)}.`
      : "They use only what you have seen.";
    return {
      heat: belief && { color: opposite(this.state.side), pieces: belief.hidden, filter: this.filter },
      arrows: this.hint?.ply === ply ? [{ uci: this.hint.move, brush: "green" }] : [],
    };
  }

  private askForHint(): void {
    this.hintButton.disabled = true;
    this.problem.guard(async () => {
      try {
        this.hint = await get<{ ply: number; move: string }>(`games/${this.state.id}/hint`);
      } finally {
        this.onChange();
      }
    });
  }
}
