import type { Edit, Json, Props } from "../pitlane.js";

/** The entities that have a component. */
export interface Scope {
  component: string;
  /** Narrows them. A blueprint's id stands for its pool's live entities too. */
  ids?: string[] | null;
}

/** How one value varies among entities. */
export interface Spread {
  /** The first entity's. */
  value: Json;
  mixed: boolean;
  /** The lowest and highest of a mixed number, or of each axis of a mixed vector. */
  ranges?: [number, number][];
  /** True for a prop whose `when` holds for none of the entities. */
  idle?: boolean;
}

export interface AuthoredSpread extends Spread {
  differsFromDefault: boolean;
  differsFromSaved: boolean;
  /** On an idle prop: whether the document gives it all the same. A spelled-out default counts in the first 200. */
  written?: boolean;
}

export interface Inspection {
  tick: number;
  /** How many are in the document, blueprints included. */
  authored: number;
  /** How many are in play. */
  active: number;
  /** How many of the active ones an edit of the authored ones would miss. */
  spawned: number;
  /** The pools whose blueprints are among them. */
  pools: { name: string; size: number; live: number }[];
  /** The document's values, by dotted name. Empty when none is authored. */
  props: Record<string, AuthoredSpread>;
  /** The world's values, from at most 200 entities, evenly spaced. Empty when none is active. */
  live: Record<string, Spread>;
  /** Run-time state, from the same entities. */
  readouts: Record<string, Spread>;
  authoredIds?: string[];
  activeIds?: string[];
  spawnedIds?: string[];
  /** The edits that take each prop back to the saved text. */
  revert?: Extract<Edit, { op: "set" | "unset" }>[];
}

/** The props of a `<Name>Debugger` component. */
export interface PanelRequest {
  visible: boolean;
  activationKey: string;
  position: "top-right" | "top-left" | "bottom-right" | "bottom-left";
  panelId: string;
}

export interface SceneInspection {
  name: string;
  /** The components that the document or the world uses. */
  components: { name: string; authored: number; active: number }[];
  panels: { component: string; props: PanelRequest }[];
  /** Those that the document gives, as they are written. */
  settings: Props;
  /** The same of the saved text, with the `revert` option. */
  savedSettings?: Props;
}

export interface Profile {
  ticks: number;
  /** In running order, summed over the ticks. */
  systems: { name: string; milliseconds: number }[];
}

declare module "../pitlane.js" {
  interface ComponentDescription {
    /** On a `<Name>Debugger`: the component whose panel it sets up. */
    panelFor?: string;
  }

  interface PitlaneGame {
    /** Lists the components in use, the panels that the scene asks for, and its settings. */
    inspect(scope?: null, options?: { revert?: boolean }): Promise<SceneInspection>;
    /** Sums up one component. The options add the id lists and `revert`. */
    inspect(scope: Scope, options?: { ids?: boolean; revert?: boolean }): Promise<Inspection>;
    /** Changes props in the world, and not in the document, on every active entity in a scope. Resolves to how many. */
    patchAll(scope: Scope, props: Props): Promise<number>;
    /** Turns the timing of systems on or off. Resolves to what was measured since the last call. */
    profile(on: boolean): Promise<Profile>;
    /** Says what the scene's file holds now: by default, the document's text. A load does this too. */
    markSaved(text?: string): Promise<void>;
  }
}
