/**
 * Event names and their payloads. The built-in ones are added to the published package; add your own with
 * `declare module "pitlane" { interface PitlaneEvents { "score.changed": { score: number } } }`.
 */
// biome-ignore lint/suspicious/noEmptyInterface: it exists to be merged with other declarations.
export interface PitlaneEvents {}

/** A known event name, or any other. */
export type EventName = keyof PitlaneEvents | (string & {});

/** A component's props, by name. */
export type Props = Record<string, unknown>;

/** Values whose shape only the scene and its components know. */
// biome-ignore lint/suspicious/noExplicitAny: unknown would make every reader of a payload cast it.
export type Json = any;

/** The payload of an event, or of whatever a pattern matches. */
export type Payload<Name> = Name extends keyof PitlaneEvents ? PitlaneEvents[Name] : Json;

export type Vector = [number, number, number];

/** An entity as a scene writes it. */
export interface EntityDefinition {
  tags?: string[];
  components: Record<string, Props>;
}

/** An entity as it is now. */
export interface Entity {
  id: string;
  /** False while it is parked in a pool. */
  active: boolean;
  visible: boolean;
  position: Vector;
  /** Pitch, yaw and roll, in radians. */
  rotation: Vector;
  tags: string[];
  /** Live prop values. */
  components: Record<string, Record<string, Json>>;
  /** Read-outs of run-time state, by component. */
  state?: Record<string, Record<string, Json>>;
}

/** One change to the document. */
export type Edit =
  | { op: "set"; id: string; component: string; prop: string; value: unknown }
  | { op: "unset"; id: string; component: string; prop: string }
  | { op: "addComponent"; id: string; component: string; props?: Props }
  | { op: "removeComponent"; id: string; component: string }
  | { op: "setTags"; id: string; tags: string[] }
  | { op: "add"; id: string; entity: EntityDefinition }
  | { op: "remove"; id: string }
  | { op: "rename"; id: string; to: string }
  | { op: "duplicate"; id: string; to: string }
  | { op: "setting"; name: string; value: unknown }
  | { op: "text"; text: string };

/** A remark about a scene. Lines and columns count from 1; line 0 means no place. */
export interface Diagnostic {
  severity: "error" | "warning" | "note";
  line: number;
  column: number;
  length: number;
  message: string;
  suggestion?: string;
  /** The text of the line. */
  excerpt?: string;
}

export type ErrorCode =
  | "scene"
  | "call"
  | "network"
  | "http"
  | "html"
  | "truncated"
  | "program"
  | "policy"
  | "unsupported"
  | "webgl"
  | "system"
  | "draw"
  | "crash"
  | "removed"
  | "overtaken";

/** What an `error` event carries. */
export interface Failure {
  code: ErrorCode;
  message: string;
  /** For code "scene". */
  diagnostics?: Diagnostic[];
  /** For code "system": the system that panicked. */
  system?: string;
}

/** What methods reject with, apart from a TypeError for an argument that is not JSON. */
export interface PitlaneError extends Error, Failure {}

export interface Stats {
  tick: number;
  paused: boolean;
  /** Whether the scene is shown as written, after `stop()`. */
  stopped: boolean;
  timeScale: number;
  entities: number;
  pools: Record<string, { size: number; live: number }>;
  /** Counts changes to the document's text. */
  revision: number;
  canUndo: boolean;
  canRedo: boolean;
}

export interface PropDescription {
  name: string;
  type:
    | "boolean"
    | "number"
    | "integer"
    | "string"
    | "vector"
    | "color"
    | "list"
    | "map"
    | "object"
    | "entity"
    | "json";
  default: Json;
  optional?: boolean;
  required?: boolean;
  help?: string;
  unit?: string;
  alias?: string;
  ref?: "entity" | "tag" | "pool";
  /** The kind of file that a text names. */
  asset?: "model" | "image" | "sound";
  /** Why a change waits for a respawn. */
  spawnOnly?: string;
  /** It has an effect only while another prop of the same object has one of these values or, with `not`, none. */
  when?: { prop: string; values: Json[]; not?: boolean };
  min?: number;
  max?: number;
  slider?: [number, number];
  options?: string[];
  /** A vector that may be written as one number. */
  uniform?: boolean;
  /** Accepted in scenes, but without effect. */
  unused?: boolean;
  /** The fields of an object. */
  props?: PropDescription[];
  /** The members of a list or a map. */
  items?: PropDescription;
}

export interface ComponentDescription {
  name: string;
  help: string;
  priority: number;
  props: PropDescription[];
  readouts: PropDescription[];
  emits: string[];
  listens: string[];
  requires: string[];
  /** Whether it gives its entity a place. */
  places: boolean;
  /** Whether any component that `places` will do for the one of that kind in `requires`. */
  needsPlace: boolean;
  hotkey: boolean;
  actions: { label: string; help: string; event: string; prop?: string }[];
}

export interface Description {
  components: ComponentDescription[];
  events: { name: string; help: string; fields: PropDescription[] }[];
  settings: PropDescription[];
}

/** A whole world, as plain JSON. Its layout is the engine's own. */
export type Snapshot = Record<string, Json>;

/** The ticks from one to another. */
export interface TickRange {
  from: number;
  to: number;
}

/** What is kept for rewinding, and where in it the game is. */
export interface Timeline {
  keeping: boolean;
  /** The oldest and newest ticks that `seek` reaches. */
  first: number;
  last: number;
  tick: number;
  paused: boolean;
  /** Whether the game is scrubbed back or looping. A change is then a what-if, and the player's input waits. */
  rewound: boolean;
  loop: TickRange | null;
  /** The memory in use, and its cap. */
  bytes: number;
  limit: number;
  /** How much of a what-if has been worked out, from 0 to 1, or null if none is under way. */
  working: number | null;
  /** Events in order, without input. A change to the document is marked "edit". */
  marks: { tick: number; event: string }[];
}

/** Where an entity was over a range of ticks. */
export interface Paths extends TickRange {
  id: string;
  /** In the run as it was played. */
  before: Vector[];
  /** Under the what-if. Empty until there is one. */
  after: Vector[];
}

/** A run as plain, versioned JSON. */
export type Recording = Record<string, Json>;

/** The first place where a replay is not the run that was recorded. */
export interface Divergence {
  /** That of the checkpoint, or of an input that was refused. */
  tick: number;
  /** Empty for state that is no entity's. */
  entity: string;
  /** Such as "position" or "Health.hp". Empty for a refused input. */
  field: string;
  /** Absent where the recording has only a digest of the value. */
  expected?: Json;
  actual?: Json;
  message: string;
}

/** How far a replay has come. */
export interface ReplayStatus extends TickRange {
  /** It is "left" once the world has been replaced, or played on past the end. */
  state: "playing" | "ended" | "left";
  tick: number;
  divergence: Divergence | null;
}

/** The element's own DOM events. None bubbles. */
export interface PitlaneGameEventMap extends Omit<HTMLElementEventMap, "load" | "error" | "change"> {
  /** A replay started, diverged, ended or was left, or another second of it has played. */
  replay: CustomEvent<ReplayStatus>;
  /** The engine is downloading. */
  progress: ProgressEvent;
  /** A scene has started in a fresh world. */
  load: CustomEvent<{ url: string | null; diagnostics: Diagnostic[] }>;
  error: CustomEvent<Failure>;
  /** The document has changed. */
  change: CustomEvent<{ edits: Edit[]; cause: "edit" | "undo" | "redo" | "reload"; gesture?: string }>;
}

/** The `<pitlane-game>` element. Calls run in the order they were made, once the scene has loaded. */
export class PitlaneGame extends HTMLElement {
  /** The scene's URL. */
  src: string;
  /** Whether scenes start paused, at tick 0. `stats()` says whether the game is paused now. */
  paused: boolean;
  /** Silences the game's sounds, which play on unheard, as a video's do. */
  muted: boolean;
  panel: boolean;
  editor: boolean;
  /** "webgl", the default, or "ebiten". Changing it moves the game to the other renderer. */
  renderer: string;
  /** The engine's URL, when it is not beside pitlane.js. For NAME.wasm, Ebitengine's is NAME-ebiten.wasm. */
  wasm: string;
  /** The URL of a picture to show until the scene plays. */
  poster: string;
  loading: "lazy" | "eager" | "";
  /** The accessible name. By default, the scene's title. */
  alt: string;
  get maxPixelRatio(): string;
  set maxPixelRatio(ratio: number | string | null);

  /** Resolves once a scene is in play, and rejects if it cannot be. Setting `src` makes a new one. */
  readonly ready: Promise<void>;
  /** The absolute URL of the scene that was last asked for, or null if that had none. */
  readonly sceneURL: string | null;

  /** Starts a fresh world from a URL, a scene object or a scene's text. */
  load(scene: string | URL | object): Promise<{ diagnostics: Diagnostic[] }>;
  /** Starts a fresh world from the current document, edits kept. */
  restart(): Promise<void>;
  /** Applies only what differs from the current document. */
  reload(text: string): Promise<{ diagnostics: Diagnostic[] }>;
  /** The document's text. */
  source(): Promise<string>;

  /** Subscribes to a name, to "*" or to "prefix.*". Only its own name gives "tick". Returns the way to stop. */
  on<Name extends EventName>(
    name: Name,
    listener: (data: Payload<Name>, name: string, tick: number) => unknown,
  ): () => void;
  /** Puts an event on the game's bus, between two ticks. */
  emit<Name extends EventName>(name: Name, data?: Partial<Payload<Name>>): Promise<void>;

  entities(): Promise<string[]>;
  get(id: string): Promise<Entity | null>;
  query(filter?: { tag?: string; component?: string }): Promise<Entity[]>;
  describe(): Promise<Description>;

  /** Edits the document and the world, as one undo step. `prop` may be dotted. */
  set(id: string, component: string, prop: string, value: unknown): Promise<{ diagnostics: Diagnostic[] }>;
  /** Makes all of the edits, or none. Consecutive edits with the same gesture are one undo step. */
  edit(edits: Edit[], options?: { gesture?: string }): Promise<{ diagnostics: Diagnostic[] }>;
  /** Resolves to whether there was a step to undo. */
  undo(): Promise<boolean>;
  redo(): Promise<boolean>;

  /** Adds an entity to the world, and not to the document. Resolves to its id; an empty one picks one. */
  spawn(id: string, entity: EntityDefinition): Promise<string>;
  /** Removes an entity from the world, or parks it in its pool. Resolves to whether it was in play. */
  despawn(id: string): Promise<boolean>;
  /** Changes props in the world, and not in the document. */
  patch(id: string, component: string, props: Props): Promise<void>;

  pause(): Promise<void>;
  resume(): Promise<void>;
  /** Runs ticks, one by default. Resolves after their events were delivered. */
  step(ticks?: number): Promise<void>;
  setTimeScale(scale: number): Promise<void>;

  /** Starts or stops keeping the last 60 s for rewinding. Stopping forgets them. */
  keepHistory(on: boolean): Promise<void>;
  timeline(): Promise<Timeline>;
  /** Pauses at a kept tick. What came after it is kept until `resume`. */
  seek(tick: number): Promise<void>;
  /** Replays a range round and round or, for null, pauses where the loop has got to. */
  loop(range: TickRange | null): Promise<void>;
  /** Chooses the entity whose old and new paths are drawn while the game is rewound. */
  trace(id: string | null): Promise<void>;
  /** The traced entity's paths, once any what-if is worked out. Later calls do not wait for it. */
  paths(): Promise<Paths | null>;
  /** The kept run, or a part of it. */
  recording(range?: Partial<TickRange>): Promise<Recording>;
  /** Starts playing a recording, given as it is, as text or by its URL. The `replay` event says how that goes. */
  replay(recording: Recording | string | URL): Promise<{ diagnostics: Diagnostic[] }>;

  snapshot(): Promise<Snapshot>;
  restore(snapshot: Snapshot | string): Promise<void>;
  /** The world's hash, as `pitlane run` prints it. */
  hash(): Promise<string>;
  stats(): Promise<Stats>;
  /** The picture, as a PNG. */
  screenshot(): Promise<Blob>;

  addEventListener<Type extends keyof PitlaneGameEventMap>(
    type: Type,
    listener: (this: PitlaneGame, event: PitlaneGameEventMap[Type]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(
    type: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | AddEventListenerOptions,
  ): void;
  removeEventListener<Type extends keyof PitlaneGameEventMap>(
    type: Type,
    listener: (this: PitlaneGame, event: PitlaneGameEventMap[Type]) => unknown,
    options?: boolean | EventListenerOptions,
  ): void;
  removeEventListener(
    type: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | EventListenerOptions,
  ): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "pitlane-game": PitlaneGame;
  }
}
