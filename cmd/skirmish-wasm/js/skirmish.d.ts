// The Skirmish engine for browsers, workers and Node. docs/protocol.md gives the meaning of every field.

/** Where skirmish.wasm is: a URL (in Node, also a path), a response, its bytes, or the compiled module. */
export type Source = string | URL | Response | BufferSource | WebAssembly.Module;

/**
 * Starts an engine with no games. By default, skirmish.wasm is read from beside this module.
 * If you will seat a remote opponent, write `start<Step | Waiting>()`.
 */
export function start<Moved extends Step | Waiting = Step>(source?: Source | Promise<Source>): Promise<Engine<Moved>>;

/** One connection's batches and policies. It needs no closing: its memory goes with the last reference to it. */
export interface Engine<Moved = Step> {
  /** Answers a request, on this thread. A refusal is thrown as a {@link Refusal}. */
  call<Op extends keyof Requests>(op: Op, fields: Requests[Op]): Replies<Moved>[Op];
  /** Asks what an agent would do, as structured actions. A finished game has null. */
  call(op: "act", fields: { batch: number; agent: string; structured: true }): { actions: (Action | null)[] };
  call(op: "hello"): Replies["hello"];
  /** Answers a request that is already encoded, in msgpack or JSON. The engine's refusals are returned like any reply. */
  send(request: Uint8Array): Uint8Array;
}

/** A request that was refused, and so changed nothing. */
export class Refusal extends Error {
  constructor(error: { code: Code; message: string; env?: number });
  readonly code: Code;
  /** The first game at fault, for illegal_action. */
  readonly env: number | undefined;
}

export type Code =
  | "bad_request" | "bad_config" | "illegal_action" | "not_found" | "limit" | "unauthorized" | "cancelled" | "internal";

/** From 0 to 2^64-1. A number must be below 2^53. */
export type Seed = string | bigint | number;
/** YAML or JSON text, or the settings themselves. */
export type Config = string | Record<string, unknown>;
/** A roster, or one entry of a scenario's forces. The name is for messages. */
export interface ForceFile { file: ArrayBuffer | ArrayBufferView; name?: string }
/** Inches east and north of the table's south-west corner. */
export type Point = [x: number, y: number];

export interface Requests {
  hello: { token?: string };
  make: {
    scenario: string;
    envs: number;
    config?: Config;
    forces?: ForceFile[];
    /** By seat, an agent's name, or remote:N for one that you `answer` for. */
    opponents?: Record<string, string>;
    spectate?: boolean;
    encoding?: Encoding;
    autoreset?: "same_step" | "next_step" | "off";
    max_steps?: number;
    on_illegal?: "error" | "hold";
    record?: boolean;
    extras?: ("all_obs" | "full_obs")[];
    shaping?: number;
    discount?: number;
  };
  reset: { batch: number; seed?: Seed; seeds?: Seed[] | BigUint64Array; replay?: string; only?: number[] };
  step: { batch: number; actions: number[] | Int32Array };
  answer: { batch: number; actions: number[] | Int32Array };
  play: { batch: number; env: number; action: Action };
  act: { batch: number; agent: string; structured?: false };
  rollout: { batch: number; agent: string | Record<string, string>; steps: number };
  view: { batch: number; env: number; seat: string; since?: number; image?: "png" | "rgb"; words?: boolean };
  preview: { batch: number; env: number; action: Action };
  advise: { batch: number; env: number; agent: string; actions?: Action[] };
  record: { batch: number; env: number };
  clone: { batch: number; from: { batch: number; env: number }; only?: number[]; as_seat?: string; seed?: Seed };
  copy: { batch: number };
  configure: { batch: number; only?: number[]; config?: Config; forces?: ForceFile[]; opponents?: Record<string, string> };
  load: { name: string; policy: ArrayBuffer | ArrayBufferView };
  unload: { name: string };
  close: { batch: number };
}

export interface Replies<Moved = Step> {
  hello: { protocol: number; version: string; scenarios: string[]; limits: Record<string, number> };
  make: { batch: number; spec: Spec; notes?: string[] };
  reset: Moved;
  step: Moved;
  answer: Step | Waiting;
  play: Moved;
  act: { actions: number[] };
  rollout: Rollout;
  /** With words: false, it has only view, legal (whose words are empty), events and image. */
  view: {
    view: View;
    briefing: string;
    text: string;
    legal: Legal[];
    names: Names;
    primer: Primer;
    standing: Standing;
    question?: Question;
    result?: Result;
    events?: Event[];
    image?: Image;
  };
  preview: Preview;
  advise: Advice;
  record: { replay: string };
  clone: Moved;
  copy: { batch: number };
  configure: { notes?: string[]; remotes?: number[] };
  load: { scenario: string };
  unload: Record<string, never>;
  close: Record<string, never>;
}

export type Encoding = "flat" | "entities";

export interface Spec {
  id: string;
  encoding: Encoding;
  rules_revision: number;
  seats: string[];
  roles: string[];
  obs_size: number;
  obs_scale: number;
  obs_layout: { name: string; offset: number; shape: number[]; features: string[] | null }[];
  actions: number;
  action_names: string[];
  vocabulary: Vocabulary;
}

/** How to word and draw what a scenario adds to its base game, by the names that views and events use. */
export interface Vocabulary {
  title?: string;
  ground: "city" | "camp" | "field";
  quarters: boolean;
  questions: Record<string, { prompt?: string; decline?: string }>;
  conditions: Record<string, Look<"arc" | "crosshair" | "halo">>;
  /** A kind that is missing is a pennant. */
  markers: Record<string, Look<"pennant" | "circle" | "square" | "edge" | "burst" | "arrow">>;
  /** By one of a model's traits. */
  figures: Record<string, "vermin" | "bystander">;
  /** The types of event to stress. */
  alerts: string[];
}

export interface Look<Shape extends string> {
  shape: Shape | "undrawn";
  size?: number;
  words?: string;
}

/** Every tensor is one flat list, row-major. */
export interface Step {
  obs: number[];
  mask: number[];
  /** Each game's seat to act, as an index into spec.seats, or -1 if the game is over. */
  seat: number[];
  reward: number[];
  terminated: number[];
  truncated: number[];
  illegal?: number[];
  all_obs?: number[];
  full_obs?: number[];
  final: Final[];
}

/** Comes in place of a Step while any game waits on a remote opponent, with a row for each such game. */
export interface Waiting extends Pick<Step, "obs" | "mask" | "seat" | "final"> {
  /** The game. */
  waiting: number[];
  /** The N of its remote:N. */
  remote: number[];
  /** 1 until the seat has answered in this episode. */
  first: number[];
  /** Random bits, below 2^53. */
  luck: number[];
}

export interface Rollout extends Omit<Step, "illegal" | "final"> {
  actions: number[];
  logp?: number[];
  value?: number[];
  last_obs: number[];
  last_value?: number[];
  final: (Final & { step: number })[];
}

export interface Final {
  env: number;
  seed: string;
  obs: number[];
  outcome: Outcome;
}

export interface Outcome {
  winners: string[];
  result: string;
  returns: Record<string, number>;
  turns: number;
  details: Record<string, unknown>;
}

/** Takes up an option of the decision. Place, move, run and hide need a destination, and any point will do. */
export interface Action {
  kind: string;
  target?: number;
  to?: Point;
}

export interface Legal {
  index: number;
  words: string;
  action: Action;
}

/** What a player would call the seats and models. A model's id is the number to draw on it. */
export interface Names {
  sides: { seat: string; name: string; role?: string }[];
  models: string[];
}

/** What a seat needs to be told once. */
export interface Primer {
  goal: string;
  returns?: string;
  rules: string;
  basics: string[];
  legend: { of: "figure" | "marker" | "condition" | "status" | "terrain"; key: string; title: string; words: string }[];
}

/** How the game stands, as the seat knows it. */
export interface Standing {
  /** Empty in a game that counts no points. */
  scores: { seat: string; points: number; parts: { name: string; points: number }[] }[];
  situation: string;
  end: string;
  /** Each is an area or a model. */
  holdings: { name: string; area?: Box; model?: number; seat?: string; holder?: number; contested?: boolean; words: string }[];
  /** With a bearing, the marker's facing points to the source. */
  learnt: { words: string; marker?: Marker; bearing?: boolean; chits?: number[] }[]; // the format's own name
}

/** The seat's decision, as a frontend should put it to a person. */
export interface Question {
  prompt: string;
  /** One for each of the decision's options. Spots are destinations with which an order to hide succeeds. */
  offers: { words: string; fails?: string; facts: string[]; spots?: Point[] }[];
  /** The one real answer, if there is only one. */
  only?: Action;
  /** The same for like questions, which may be settled together. */
  series: string;
}

export interface Result {
  fate?: "won" | "drew" | "lost";
  headline: string;
  words: string;
}

/** What an action would lead to, as far as the seat to act can know. Lists of models hold their ids. */
export interface Preview {
  words: string;
  /** Why the order, though legal, cannot do what it says. */
  fails?: string;
  facts: string[];
  end?: Point;
  path: Point[];
  length: number;
  odds: { arrives?: number; casts?: number; dealt?: Harm; taken?: Harm; wounds_dealt?: number; wounds_taken?: number };
  estimated: boolean;
  hidden: boolean;
  in_cover: boolean;
  interceptors?: number[];
  chargers?: number[];
  watchers?: number[];
  targets?: number[];
}

export type Harm = Record<"wounded" | "knocked_down" | "stunned" | "out_of_action" | "hindered", number>;

export interface Advice {
  /** Best first. */
  options: { action: Action; words: string; probability: number; reasons: string[] }[];
  value: number;
  exact: boolean;
}

export interface Image {
  format: "png" | "rgb";
  width: number;
  height: number;
  /** In base64. */
  data: string;
}

/** What one seat knows. */
export interface View {
  seat: string;
  turn: number;
  turn_limit: number;
  min_turns?: number;
  play_on?: number;
  active?: string;
  phase: string;
  score: Record<string, number>;
  table: { width: number; depth: number };
  terrain: Piece[];
  /** Indexed by id. */
  models: Model[];
  markers: Marker[];
  clues?: { warriors: number[]; chits: number[] }[];
  /** Null when the game is over. */
  decision: Decision | null;
}

export interface Marker {
  kind: string;
  model?: number;
  at: Point;
  facing: number;
  turn: number;
}

export interface Box {
  min: Point;
  max: Point;
}

export interface Piece extends Box {
  kind: string;
  effects: string[];
  save?: number;
}

export interface Model {
  id: number;
  seat?: string;
  name: string;
  profile: Record<"m" | "ws" | "bs" | "s" | "t" | "w" | "i" | "a" | "ld", number>;
  traits?: string[];
  gear?: string[];
  skills?: string[];
  spells?: string[];
  save?: number;
  armour?: number[];
  radius: number;
  unit?: number;
  status: string;
  /** Absent unless the seat knows where the model is. */
  at?: Point;
  /** Degrees, anticlockwise from east. */
  facing?: number;
  wounds: number;
  conditions?: string[];
  link?: number;
}

/** Other seats than the one to act are told only its name. */
export interface Decision {
  seat: string;
  question?: string;
  actor?: number;
  subject?: number;
  options?: { kind: string; target?: number; on?: "unit" | "piece" | "quarter"; reach?: number }[];
  zone?: { area: Box; hole?: Box; circle?: { at: Point; radius: number } };
}

/** docs/replays.md says which fields each type has. */
export interface Event {
  type: string;
  turn: number;
  audience: string[];
  test?: string;
  model?: number;
  target?: number;
  text?: string;
  dice?: number[];
  need?: number;
  passed?: boolean;
  strength?: number;
  toughness?: number;
  seat?: string;
  phase?: string;
  marker?: string;
  path?: Point[];
  at?: Point;
  facing?: number;
  status?: string;
  wounds?: number;
  conditions?: string[];
}
