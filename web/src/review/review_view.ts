import "./review.css";

import { type Arrow, Board, type Scene } from "../shared/board";
import { type Color, capitalised, opposite } from "../shared/chess";
import { Switch, button, h, onKeys, revealIn, setChildren } from "../shared/dom";
import { boardCount, clockTime } from "../shared/format";
import { type HeatFilter, heatSelect } from "../shared/heat";
import { stepper } from "../shared/stepper";
import { gradeDetails, moveCells, summaryCard, verdictBadge } from "./panels";
import { type Plot, beliefPlot, valuePlot } from "./plots";
import { type Grade, type Position, type Review, isNotable } from "./types";

type Lens = Color | "mover" | "truth";

/** What stands in for the game's own board for a while. */
type Aside = { kind: "punishment" } | { kind: "retry"; grade?: Grade; note: string };

export interface ReviewOptions {
  orientation?: Color;
  /** Grades another move in place of the one at that index. Without it there is no retrying. */
  retry?: (ply: number, uci: string) => Promise<Grade>;
}

const keyHelp = "← → step · n p notable moves · w b m t whose view · h heat map · f flip";

/** A game with its grades. At each ply it shows the board before the move: what its player had to go on. */
export class ReviewView {
  readonly element: HTMLElement;
  private readonly board = new Board((uci) => void this.tryMove(uci));
  private readonly lenses = new Switch<Lens>(
    "Whose view",
    [
      ["white", "White"],
      ["black", "Black"],
      ["mover", "Mover"],
      ["truth", "Truth"],
    ],
    (lens) => this.look(lens),
  );
  private readonly heatChoice = heatSelect((filter) => this.setHeat(filter));
  private readonly caption = h("p", { class: "faint caption" });
  private readonly moveCard = h("section", {
    class: "card grade",
    "aria-label": "Move",
    "aria-live": "polite",
  });
  private readonly summary = h("div");
  private readonly plotCard = h("section", { class: "card", "aria-label": "Plots" });
  private readonly moveList = h("div", { class: "move-list" });
  private plots: Plot[] = [];
  private ply = 0;
  private lens: Lens;
  private orientation: Color;
  private heat: HeatFilter = "all";
  private aside?: Aside;

  constructor(
    private review: Review,
    signal: AbortSignal,
    private readonly options: ReviewOptions = {},
  ) {
    this.orientation = options.orientation ?? "white";
    this.lens = review.rules !== "fog" ? "truth" : "mover";
    const steps = stepper(
      () => this.ply,
      (ply) => this.goTo(ply),
    );
    const flip = (): void => {
      this.orientation = opposite(this.orientation);
      this.draw();
    };
    const fogControls = review.rules === "fog" ? [this.lenses.element, this.heatChoice] : [];
    this.element = h(
      "div",
      { class: "table review" },
      h(
        "div",
        { class: "stack" },
        this.board.element,
        h("div", { class: "row spread" }, steps.element, ...fogControls, button("Flip", flip)),
        this.caption,
        h("p", { class: "faint keys" }, keyHelp),
      ),
      h(
        "div",
        { class: "stack" },
        this.moveCard,
        this.summary,
        this.plotCard,
        h("section", { class: "card", "aria-label": "Moves" }, this.moveList),
      ),
    );
    const keys = {
      n: () => this.goToNotable(1),
      p: () => this.goToNotable(-1),
      w: () => this.look("white"),
      b: () => this.look("black"),
      m: () => this.look("mover"),
      t: () => this.look("truth"),
      h: () => this.setHeat(this.heat === "off" ? "all" : "off"),
      f: flip,
    };
    onKeys({ ...steps.keys, ...keys }, signal);
    signal.addEventListener("abort", () => this.board.destroy());
    this.update(review);
  }

  /** Takes the same game with more of its grades. */
  update(review: Review): void {
    this.review = review;
    const goTo = (ply: number): void => this.goTo(ply);
    const isGraded = review.moves.some((move) => move.grade);
    this.plots = isGraded
      ? [valuePlot(review, goTo), ...(review.rules === "fog" ? [beliefPlot(review, goTo)] : [])]
      : [];
    this.plotCard.hidden = !isGraded;
    setChildren(this.plotCard, ...this.plots.map((plot) => plot.element));
    setChildren(this.summary, summaryCard(review, goTo));
    setChildren(this.moveList, ...moveCells(review.moves, goTo));
    this.draw();
  }

  private goTo(ply: number): void {
    this.ply = Math.max(0, Math.min(ply, this.review.moves.length));
    this.setAside(undefined);
  }

  private goToNotable(step: number): void {
    for (let ply = this.ply + step; ply >= 0 && ply < this.review.moves.length; ply += step) {
      if (isNotable(this.review.moves[ply])) return this.goTo(ply);
    }
  }

  private look(lens: Lens): void {
    this.lens = lens;
    this.setAside(undefined);
  }

  private setHeat(filter: HeatFilter): void {
    this.heat = filter;
    this.draw();
  }

  private setAside(aside: Aside | undefined): void {
    this.aside = aside;
    this.draw();
  }

  private async tryMove(uci: string): Promise<void> {
    const asking: Aside = { kind: "retry", note: "Grading your move…" };
    this.setAside(asking);
    try {
      const grade = await this.options.retry?.(this.ply, uci);
      if (this.aside === asking) this.setAside({ kind: "retry", grade, note: "Try another, or go back." });
    } catch (error) {
      if (this.aside === asking)
        this.setAside({ kind: "retry", note: error instanceof Error ? error.message : "" });
    }
  }

  private draw(): void {
    const position = this.review.positions[this.ply];
    if (!position) return;
    const lens = this.aside?.kind === "retry" ? "mover" : this.lens;
    const viewer = lens === "mover" ? position.turn : lens;
    this.board.show(this.scene(position, viewer));
    this.lenses.show(lens);
    this.heatChoice.value = this.heat;
    this.caption.textContent = this.captionText(position, viewer);
    this.drawMoveCard();
    for (const plot of this.plots) plot.show(this.ply);
    this.moveList.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = this.moveList.querySelector(`[data-ply="${this.ply}"]`);
    current?.setAttribute("aria-current", "true");
    revealIn(this.moveList, current);
  }

  private scene(position: Position, viewer: Color | "truth"): Scene {
    const { orientation, aside } = this;
    const move = this.review.moves[this.ply];
    const grade = move?.grade;
    if (aside?.kind === "punishment" && grade?.punishment) {
      const { after, reply } = grade.punishment;
      return {
        view: after,
        orientation,
        lastMove: grade.move,
        arrows: reply ? [{ uci: reply, brush: "red" }] : [],
      };
    }
    const scene: Scene = { view: viewer === "truth" ? position.board : position[viewer].view, orientation };
    const belief = viewer === "truth" ? undefined : position[viewer].belief;
    if (belief && viewer !== "truth")
      scene.heat = { color: opposite(viewer), pieces: belief.hidden, filter: this.heat };
    if (aside?.kind === "retry") {
      const arrows: Arrow[] = aside.grade ? [{ uci: aside.grade.move, brush: "blue" }] : [];
      return { ...scene, arrows, play: { side: position.turn, moves: grade?.legal ?? [] } };
    }
    if (viewer !== position.turn) scene.lastMove = this.review.moves[this.ply - 1]?.uci;
    if (move && viewer !== opposite(position.turn)) {
      scene.arrows = [{ uci: move.uci, brush: isNotable(move) ? "red" : "blue" }];
      if (grade && grade.best !== move.uci) scene.arrows.push({ uci: grade.best, brush: "green" });
    }
    return scene;
  }

  private captionText(position: Position, viewer: Color | "truth"): string {
    if (this.aside?.kind === "punishment")
      return "A board that the player had to reckon with, after the move.";
    if (viewer === "truth") return "The true board. Green is the engine's choice.";
    const belief = position[viewer].belief;
    const size = belief ? `: ${boardCount(belief.size, belief.certainty)}` : "";
    return `What ${capitalised(viewer)} knew${size}${belief?.holds_truth === false ? ", without the true one" : ""}.`;
  }

  private drawMoveCard(): void {
    const { aside, review } = this;
    const move = review.moves[this.ply];
    const back = button("Back to the game", () => this.setAside(undefined));
    if (!move) return setChildren(this.moveCard, h("h2", {}, `Result: ${review.outcome}`));
    if (aside?.kind === "retry") {
      const { grade } = aside;
      return setChildren(
        this.moveCard,
        h(
          "h2",
          { class: "row" },
          `${move.number} ${grade?.san ?? "Your move"}`,
          grade && verdictBadge(grade.verdict),
        ),
        grade &&
          h(
            "p",
            {},
            `It gives up ${grade.loss.toFixed(2)}; ${move.san} gave up ${move.grade?.loss.toFixed(2)}.`,
          ),
        h("div", { class: "row" }, aside.note, back),
      );
    }
    const { grade } = move;
    const startRetry = (): void =>
      this.setAside({ kind: "retry", note: "Find a better move in the same fog." });
    setChildren(
      this.moveCard,
      h(
        "h2",
        { class: "row" },
        `${move.number} ${move.san}`,
        grade && verdictBadge(grade.verdict),
        move.clock_ms !== undefined && h("span", { class: "faint" }, `${clockTime(move.clock_ms)} left`),
      ),
      ...(grade ? gradeDetails(grade, review.rules === "fog") : []),
      this.ply === 0 && review.comment && h("blockquote", {}, review.comment),
      move.comment && h("blockquote", {}, move.comment),
      h(
        "div",
        { class: "row" },
        aside
          ? back
          : grade?.punishment &&
              button("Show a board that punishes it", () => this.setAside({ kind: "punishment" })),
        this.options.retry && isNotable(move) && button("Retry", startRetry),
      ),
    );
  }
}
