import { h } from "../shared/dom";
import { type About, type SeatState, post } from "./api";
import { Problem, keptSelect, labelled, nameInput } from "./widgets";

const timeControls = ["1+1", "3+2", "5+3", "10+5", "15+10", "30+20"];

export function newGameCard(about: About): HTMLElement {
  const problem = new Problem();
  const opponent = keptSelect(
    "opponent",
    [
      ["engine", "The engine"],
      ["friend", "A friend, by a link"],
    ],
    "engine",
  );
  const level = keptSelect(
    "level",
    about.levels.map((name, index) => [String(index + 1), `${index + 1}. ${name}`]),
    "2",
  );
  const side = keptSelect(
    "side",
    [
      ["random", "Random"],
      ["white", "White"],
      ["black", "Black"],
    ],
    "random",
  );
  const time = keptSelect(
    "time",
    [
      ["", "No clock"],
      ...timeControls.map((text): [string, string] => [text, `${text.replace("+", " min + ")} s`]),
    ],
    "",
  );
  const rules = keptSelect(
    "rules",
    [
      ["fog", "Fog of war"],
      ["standard", "Standard chess"],
    ],
    "fog",
  );
  const name = nameInput();
  const fen = h("input", { name: "fen", placeholder: "A FEN that both sides know", spellcheck: "false" });

  const start = async (): Promise<void> => {
    const [minutes = 0, increment = 0] = time.value.split("+").map(Number);
    const game = await post<SeatState>("games", {
      opponent: opponent.value,
      level: Number(level.value),
      side: side.value,
      rules: rules.value,
      name: name.value,
      fen: fen.value.trim() || null,
      time_control: minutes > 0 ? { initial_ms: 60_000 * minutes, increment_ms: 1000 * increment } : null,
    });
    location.hash = `#/game/${game.id}`;
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    problem.guard(start);
  };
  const followOpponent = (): void => {
    level.disabled = opponent.value !== "engine";
  };
  followOpponent();
  return h(
    "form",
    { class: "card", onsubmit: submit, onchange: followOpponent },
    h("h2", {}, "New game"),
    h(
      "p",
      { class: "faint" },
      "You see only the squares that your pieces can move to. There is no check: take the king to win.",
    ),
    h(
      "div",
      { class: "fields" },
      labelled("Opponent", opponent),
      labelled("Level", level),
      labelled("Your side", side),
      labelled("Clock", time),
      labelled("Rules", rules),
      labelled("Your name", name),
    ),
    h("details", {}, h("summary", { class: "faint" }, "Start from a position"), labelled("Position", fen)),
    h("button", { class: "primary big" }, "Play"),
    problem.element,
  );
}
