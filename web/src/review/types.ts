import type { Color, HiddenPiece, View } from "../shared/chess";

export type Verdict = "forced" | "good" | "inaccuracy" | "mistake" | "blunder" | "unlucky" | "lucky";

/** Values are the mover's, from -1 to 1. */
export interface Grade {
  side: Color;
  move: string;
  san: string;
  best: string;
  verdict: Verdict;
  words: string;
  value: number;
  true_value: number;
  loss: number;
  true_loss: number;
  king_risk: number;
  choices: { move: string; san: string; value: number; mix: number }[];
  punishment?: { after: View; reply: string | null; likelihood: number };
  legal: string[];
}

export interface Belief {
  size: number;
  certainty: "exact" | "sampled" | "guessed";
  hidden: HiddenPiece[];
}

export interface Position extends Record<Color, { view: View; belief?: Belief & { holds_truth: boolean } }> {
  board: View;
  turn: Color;
}

export interface PlayedMove {
  number: string;
  uci: string;
  san: string;
  clock_ms?: number;
  comment?: string;
  grade?: Grade;
}

/** `positions[i]` is the board on which `moves[i]` is played. */
export interface Review extends Record<Color, { name: string; accuracy?: number }> {
  name: string;
  rules: "fog" | "standard";
  outcome: string;
  comment: string;
  turning_points: number[];
  positions: Position[];
  moves: PlayedMove[];
}

export const marks: Record<Verdict, string> = {
  forced: "",
  good: "",
  inaccuracy: "?!",
  mistake: "?",
  blunder: "??",
  unlucky: " unlucky",
  lucky: " lucky",
};

export function isNotable(move: PlayedMove | undefined): boolean {
  return Boolean(move?.grade && marks[move.grade.verdict]);
}
