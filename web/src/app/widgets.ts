import { capitalised } from "../shared/chess";
import { button, h } from "../shared/dom";
import { recall, remember } from "../shared/settings";
import { type Notice, messageOf, request } from "./api";

/** A line that says what went wrong with the last action. */
export class Problem {
  readonly element = h("p", { class: "error", role: "alert", hidden: true });

  show(text: string): void {
    this.element.textContent = text;
    this.element.hidden = !text;
  }

  /** Runs an action, and shows why if it fails. */
  guard(action: () => Promise<unknown>): void {
    this.show("");
    action().catch((error: unknown) => this.show(messageOf(error)));
  }
}

export function labelled(text: string, control: HTMLElement): HTMLElement {
  return h("label", { class: "field" }, h("span", { class: "faint" }, text), control);
}

/** A choice that is the same on the next visit. */
export function keptSelect(name: string, choices: [string, string][], usual: string): HTMLSelectElement {
  const options = choices.map(([value, text]) => h("option", { value }, text));
  const select = h("select", { name, onchange: () => remember(name, select.value) }, ...options);
  select.value = choices.find(([value]) => value === recall(name))?.[0] ?? usual;
  return select;
}

export function nameInput(): HTMLInputElement {
  const attributes = { name: "name", maxlength: 20, placeholder: "Guest", autocomplete: "nickname" };
  const input = h("input", {
    ...attributes,
    value: recall("name"),
    oninput: () => remember("name", input.value),
  });
  return input;
}

/** Acts only on a second press, so that a slip of the finger cannot. */
export function carefulButton(label: string, action: () => void): HTMLButtonElement {
  const element = button(label, () => {
    if (element.textContent !== label) return action();
    element.textContent = `${label}: sure?`;
    setTimeout(() => (element.textContent = label), 3000);
  });
  return element;
}

export function exportButton(id: string, format: "pgn" | "json", problem: Problem): HTMLButtonElement {
  const save = async (): Promise<void> => {
    const href = URL.createObjectURL(new Blob([await request("GET", `games/${id}/export?format=${format}`)]));
    h("a", { href, download: `fogbow-${id.slice(0, 8)}.${format}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return button(format.toUpperCase(), () => problem.guard(save), {
    title: `Download as ${format.toUpperCase()}`,
  });
}

export function describeTerms({ rules, time_control: control }: Notice): string {
  const time = control
    ? `${+(control.initial_ms / 60_000).toFixed(2)}+${control.increment_ms / 1000}`
    : "no clock";
  return `${rules === "fog" ? "Fog of war" : "Standard chess"}, ${time}`;
}

export function describeResult(result: string, ending: string, side: string): string {
  const winner = { "1-0": "white", "0-1": "black" }[result];
  const why = ending === "unfinished" ? "" : ` (${ending})`;
  if (!winner) return result === "*" ? "Unfinished" : `Draw${why}`;
  if (!side) return `${capitalised(winner)} won${why}`;
  return `You ${winner === side ? "won" : "lost"}${why}`;
}
