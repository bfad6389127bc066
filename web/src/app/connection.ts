import { type SeatState, type SeenPly, get, isPassing, messageOf, post, sleep } from "./api";

interface Listener {
  onChange(): void;
  /** Empty once the server is back. */
  onTrouble(text: string): void;
}

/** A seat's copy of its game, which follows the server's through lost connections and restarts. */
export class Connection {
  readonly views: SeenPly[];
  receivedAt = performance.now();

  constructor(
    public state: SeatState,
    private readonly listener: Listener,
  ) {
    this.views = [...state.views];
  }

  /** Whether all views up to the current ply have come. */
  get isComplete(): boolean {
    return this.views.length > this.state.ply;
  }

  async follow(signal: AbortSignal): Promise<void> {
    for (let failures = 0; !signal.aborted;) {
      // After a failure the clocks may have changed though the game has not, so it does not wait for news.
      const after = failures === 0 && this.isComplete ? `&after=${this.state.version}` : "";
      try {
        const state = await get<SeatState>(
          `games/${this.state.id}?from=${this.views.length}${after}`,
          signal,
        );
        if (!("side" in state)) throw new Error("This browser no longer has a seat in the game.");
        if (failures > 0) this.listener.onTrouble("");
        failures = 0;
        this.take(state);
      } catch (error) {
        if (signal.aborted) return;
        this.listener.onTrouble(messageOf(error) + (isPassing(error) ? " Trying again…" : ""));
        if (!isPassing(error)) return;
        await sleep(Math.min(3000, 500 * ++failures));
      }
    }
  }

  async act(action: "move" | "resign" | "draw" | "rematch", body: object = {}): Promise<void> {
    this.take(await post<SeatState>(`games/${this.state.id}/${action}`, body));
  }

  /** Answers can overtake each other, so an older one is dropped. */
  private take(state: SeatState): void {
    const wasOver = this.state.status === "over";
    if (state.ply < this.state.ply || (wasOver && state.status !== "over")) return;
    if (state.from <= this.views.length)
      this.views.push(...state.views.slice(this.views.length - state.from));
    this.state = state;
    this.receivedAt = performance.now();
    if (this.isComplete) this.listener.onChange();
  }
}
