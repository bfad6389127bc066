import type { Color, Key, Role, View } from "../shared/chess";
import { recall, remember } from "../shared/settings";

export interface TimeControl {
  initial_ms: number;
  increment_ms: number;
}

/** What anyone with a game's link is told. */
export interface Notice extends Record<Color, string> {
  id: string;
  status: "waiting" | "playing" | "over";
  rules: "fog" | "standard";
  level: number;
  time_control: TimeControl | null;
}

export interface SeenPly {
  view: View;
  uci?: string;
  san?: string;
  took?: Role;
  lost?: { square: Key; piece: Role };
}

/** What a seat is told. `views` start at the ply `from`. */
export interface SeatState extends Notice {
  version: string;
  side: Color;
  turn: Color;
  first_move_number: number;
  ply: number;
  from: number;
  views: SeenPly[];
  moves: string[];
  clock: (Record<Color, number> & { running: boolean }) | null;
  draw_offer: Color | null;
  rematch_offer: Color | null;
  rematch: string | null;
  result: string;
  ending: string;
}

export interface About {
  levels: string[];
  public_url: string;
  local_only: boolean;
}

/** With status 0 if the server could not be reached. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

/** Longer than the server holds a request for news. */
const patienceMs = 40_000;

export async function request(
  method: string,
  path: string,
  body?: BodyInit,
  signal?: AbortSignal,
): Promise<string> {
  const limit = new AbortController();
  const giveUp = (): void => limit.abort();
  const timer = setTimeout(giveUp, patienceMs);
  signal?.addEventListener("abort", giveUp);
  let response: Response;
  let text: string;
  try {
    const token = recall("token");
    const headers: HeadersInit = token ? { Authorization: `Bearer ${token}` } : {};
    response = await fetch(`api/${path}`, { method, body, headers, signal: limit.signal });
    text = await response.text();
  } catch {
    throw new ApiError("The server cannot be reached.", 0);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", giveUp);
  }
  if (response.ok) return text;
  // A proxy's errors are not JSON.
  const isOurs = response.headers.get("Content-Type") === "application/json";
  const cause = isOurs ? (JSON.parse(text) as { error: string }).error : `error ${response.status}`;
  throw new ApiError(`${cause.charAt(0).toUpperCase()}${cause.slice(1)}.`, response.status);
}

export async function get<Reply>(path: string, signal?: AbortSignal): Promise<Reply> {
  return JSON.parse(await request("GET", path, undefined, signal)) as Reply;
}

/** Keeps the token that the server gives with a first seat. */
export async function post<Reply>(path: string, body: object | Blob = {}): Promise<Reply> {
  const reply = JSON.parse(
    await request("POST", path, body instanceof Blob ? body : JSON.stringify(body)),
  ) as Reply & { token?: string };
  if (reply.token) remember("token", reply.token);
  return reply;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Whether asking again later may help. */
export function isPassing(error: unknown): boolean {
  return error instanceof ApiError && (error.status === 0 || error.status === 429 || error.status >= 500);
}

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
