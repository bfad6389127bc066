import { moveCells } from "../review/panels";
import type { PlayedMove, Review } from "../review/types";
import { Board } from "../shared/board";
import { opposite } from "../shared/chess";
import { h, onKeys, revealIn, setChildren } from "../shared/dom";
import { stepper } from "../shared/stepper";
import { Aids } from "./aids";
import { type About, type SeatState, get } from "./api";
import { Connection } from "./connection";
import { gameActions } from "./game_actions";
import { PlayerBar } from "./player_bar";
import { playSound } from "./sounds";
import { Problem, describeResult, describeTerms } from "./widgets";

/** A game from one seat. */
export class GameView {
  readonly element: HTMLElement;
  private readonly game: Connection;
  private readonly board = new Board((uci) => this.send(uci));
  private readonly bars: PlayerBar[];
  private readonly aids: Aids;
  private readonly problem = new Problem();
  private readonly trouble = new Problem();
  private readonly status = h("h2", { role: "status" });
  private readonly actions = h("div", { class: "row" });
  private readonly moveList = h("div", { class: "move-list" });
  private readonly typed = h("input", {
    "aria-label": "Type a move",
    placeholder: "Type a move, as Nf3",
    size: 18,
    autocapitalize: "off",
    autocomplete: "off",
  });
  private readonly moveForm = h("form", { onsubmit: (event) => this.sendTyped(event) }, this.typed);
  private drawn: SeatState;
  private shownPly: number;
  private sendingAt?: number;
  private actionsKey = "";
  private reveal?: Review;

  constructor(
    state: SeatState,
    private readonly about: About,
    private readonly signal: AbortSignal,
  ) {
    this.drawn = state;
    this.shownPly = state.ply;
    this.game = new Connection(state, {
      onChange: () => this.changed(),
      onTrouble: (text) => this.trouble.show(text),
    });
    this.aids = new Aids(state, () => this.draw());
    const theirs = new PlayerBar(opposite(state.side), this.game);
    const own = new PlayerBar(state.side, this.game);
    this.bars = [theirs, own];
    const steps = stepper(
      () => this.shownPly,
      (ply) => this.goTo(ply),
    );
    this.element = h(
      "div",
      { class: "table" },
      h("div", { class: "stack tight" }, theirs.element, this.board.element, own.element),
      h(
        "div",
        { class: "stack" },
        h(
          "section",
          { class: "card" },
          this.status,
          h("p", { class: "faint" }, describeTerms(state)),
          this.trouble.element,
          this.problem.element,
          this.actions,
        ),
        h(
          "section",
          { class: "card", "aria-label": "Moves" },
          this.moveList,
          h("div", { class: "row spread" }, steps.element, this.moveForm),
        ),
        this.aids.element,
        h(
          "p",
          { class: "faint keys" },
          "← → your earlier views · / type a move · Tab to the board for its cursor",
        ),
      ),
    );

    onKeys({ ...steps.keys, "/": () => this.typed.focus() }, signal);
    const timer = setInterval(() => this.bars.forEach((bar) => bar.tick()), 100);
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      this.board.destroy();
    });
    if (state.status === "over") this.liftFog();
    this.draw();
    void this.game.follow(signal);
  }

  private goTo(ply: number): void {
    this.shownPly = Math.max(0, Math.min(ply, this.game.state.ply));
    this.draw();
  }

  private send(move: string): void {
    const { ply } = this.game.state;
    this.sendingAt = ply;
    this.problem.guard(async () => {
      try {
        await this.game.act("move", { move, ply });
      } finally {
        // A premove may have been sent since.
        if (this.sendingAt === ply) this.sendingAt = undefined;
        this.draw();
      }
    });
  }

  private sendTyped(event: Event): void {
    event.preventDefault();
    if (this.typed.value.trim()) this.send(this.typed.value.trim());
    this.typed.value = "";
  }

  private liftFog(): void {
    this.problem.guard(async () => {
      this.reveal = await get<Review>(`games/${this.game.state.id}/reveal`);
      this.draw();
    });
  }

  private changed(): void {
    if (this.signal.aborted) return;
    const { state, views } = this.game;
    const before = this.drawn;
    this.drawn = state;
    const last = views[state.ply];
    if (state.status !== before.status) {
      playSound("end");
      if (state.status === "over") this.liftFog();
    } else if (state.ply > before.ply) {
      if (state.turn === state.side) playSound(last?.lost ? "lost" : "yourTurn");
      else playSound(last?.took ? "took" : "ownMove");
    }
    if (state.rematch && !before.rematch) location.hash = `#/game/${state.rematch}`;
    if (state.ply > before.ply) this.shownPly = state.ply;
    this.draw();
    if (state.ply > before.ply && state.moves.length > 0) this.board.playPremove();
  }

  private statusText(): string {
    const { state, views } = this.game;
    if (state.status === "waiting") return "Send this link to a friend";
    if (state.status === "over") return describeResult(state.result, state.ending, state.side);
    if (this.shownPly < state.ply) return "An earlier view";
    if (state.turn !== state.side) return `${state[state.turn]} is thinking`;
    const lost = views[state.ply]?.lost;
    return lost ? `You lost a ${lost.piece} on ${lost.square}. Your move` : "Your move";
  }

  /** A move of the opponent's has no name until the fog lifts. */
  private knownMoves(): PlayedMove[] {
    const { state, views } = this.game;
    const blackBegan = (state.turn === "black") !== (state.ply % 2 === 1) ? 1 : 0;
    return views.slice(1, state.ply + 1).map((ply, index) => ({
      number: `${state.first_move_number + ((index + blackBegan) >> 1)}${(index + blackBegan) % 2 === 0 ? "." : "..."}`,
      uci: ply.uci ?? "",
      san: ply.san ?? (ply.lost ? `?x${ply.lost.square}` : "?"),
    }));
  }

  private draw(): void {
    const { state, views } = this.game;
    const seen = views[this.shownPly];
    if (!seen || this.signal.aborted) return;
    const moves = this.reveal?.moves ?? this.knownMoves();
    this.aids.follow(state);
    // A piece that has been dropped stays there until the server has answered.
    if (this.sendingAt !== state.ply) {
      const isLive = state.status === "playing" && this.shownPly === state.ply;
      this.board.show({
        view: this.reveal?.positions[this.shownPly]?.board ?? seen.view,
        orientation: state.side,
        lastMove: moves[this.shownPly - 1]?.uci,
        lost: state.rules === "fog" ? seen.lost?.square : undefined,
        play: isLive ? { side: state.side, moves: state.moves } : undefined,
        ...this.aids.marks(this.shownPly),
      });
    }
    for (const bar of this.bars) bar.draw();
    const status = this.statusText();
    if (this.status.textContent !== status) this.status.textContent = status;
    document.title = `${status} · Fogbow`;
    this.moveForm.hidden = state.status !== "playing";

    setChildren(this.moveList, ...moveCells(moves, (index) => this.goTo(index + 1)));
    const current = this.moveList.querySelector(`[data-ply="${this.shownPly - 1}"]`);
    current?.setAttribute("aria-current", "true");
    revealIn(this.moveList, current);

    // Buttons that stay the same keep their focus, and a half-confirmed resignation.
    const actionsKey = [state.status, state.draw_offer, state.rematch_offer, state.rematch].join();
    if (actionsKey !== this.actionsKey)
      setChildren(this.actions, ...gameActions(this.game, this.about, this.problem));
    this.actionsKey = actionsKey;
  }
}
