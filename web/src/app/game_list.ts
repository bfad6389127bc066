import { button, h } from "../shared/dom";
import { get, request } from "./api";
import { Problem, carefulButton, describeResult, exportButton } from "./widgets";

interface Summary {
  id: string;
  created_ms: number;
  kind: "engine" | "friend" | "import";
  rules: string;
  white: string;
  black: string;
  side: string;
  result: string;
  ending: string;
}

export class GameList {
  private readonly problem = new Problem();
  private readonly rows = h("ul", { class: "games" });
  private readonly more = button("Older games", () => this.load(this.rows.children.length), { hidden: true });
  private readonly empty = h(
    "p",
    { class: "faint", hidden: true },
    "The games that you play or review in this browser will be here.",
  );
  readonly element = h(
    "section",
    { class: "card wide" },
    h("h2", {}, "Your games"),
    this.empty,
    this.rows,
    this.more,
    this.problem.element,
  );

  load(skip = 0): void {
    this.problem.guard(async () => {
      const { games, more } = await get<{ games: Summary[]; more: boolean }>(`games?skip=${skip}`);
      this.rows.replaceChildren(
        ...[...this.rows.children].slice(0, skip),
        ...games.map((game) => this.row(game)),
      );
      this.more.hidden = !more;
      this.empty.hidden = this.rows.children.length > 0;
    });
  }

  private row(game: Summary): HTMLElement {
    const isRunning = game.kind !== "import" && game.result === "*";
    const date = new Date(game.created_ms).toLocaleString(undefined, {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const notes = [
      isRunning ? "In play" : describeResult(game.result, game.ending, game.side),
      game.rules === "standard" && "standard",
      game.kind === "import" ? `imported ${date}` : date,
    ];
    const remove = (): void =>
      this.problem.guard(() => request("DELETE", `games/${game.id}`).then(() => this.load()));
    return h(
      "li",
      { class: "row spread" },
      h(
        "div",
        {},
        h("div", {}, `${game.white || "…"} against ${game.black || "…"}`),
        h("div", { class: "faint" }, notes.filter(Boolean).join(" · ")),
      ),
      h(
        "div",
        { class: "switch" },
        game.kind === "import" && carefulButton("Remove", remove),
        !isRunning && exportButton(game.id, "pgn", this.problem),
        !isRunning && exportButton(game.id, "json", this.problem),
        h(
          "a",
          { class: "button", href: `#/${isRunning ? "game" : "review"}/${game.id}` },
          isRunning ? "Resume" : "Review",
        ),
      ),
    );
  }
}
