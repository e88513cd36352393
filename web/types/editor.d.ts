import type { Json, Vector } from "../pitlane.js";

declare module "../pitlane.js" {
  /** An entity as the document has it. */
  interface OutlineEntry {
    id: string;
    tags: string[];
    components: string[];
    /** The pool that it is the blueprint of. */
    pool: string | null;
  }

  /** A perspective view with +Y up. `fov` is vertical, in radians. */
  interface Camera {
    eye: Vector;
    target: Vector;
    fov: number;
  }

  interface Bounds {
    min: Vector;
    max: Vector;
  }

  /** The props of one component that gizmos change. An empty name means that there is no such gizmo. */
  interface Handles {
    component: string;
    position: string;
    rotation: string;
    size: [string, string, string];
    /** The component's props as the document has them, defaults included. */
    props: Record<string, Json>;
  }

  /** A selected entity as it is drawn. */
  interface SelectedEntity {
    id: string;
    /** Whether it has a place in the world. A light has none. */
    placed: boolean;
    position: Vector;
    rotation: Vector;
    bounds: Bounds | null;
    handles: Handles[];
  }

  interface GameView {
    camera: Camera;
    /** The picture's width over its height. */
    aspect: number;
    /** Whether the camera is the one given to `setView`. */
    free: boolean;
    stopped: boolean;
    /** Goes up whenever `outline()` may have changed. */
    outlineRevision: number;
    /** Those of the selection that are in both the document and the world, placed ones first. */
    selection: SelectedEntity[];
    /** The box around all that is drawn. */
    bounds?: Bounds | null;
  }

  interface PitlaneGame {
    /** The document's entities, in written order. */
    outline(): Promise<OutlineEntry[]>;
    /** Pauses at tick 0 and shows the document as written, blueprints included, until `resume` or `step`. */
    stop(): Promise<void>;
    /** Outlines entities in the picture, and draws their components' guides. */
    select(ids: string[]): Promise<void>;
    /** The id of the shape at a place in the picture. Both numbers run from 0 to 1, from the top left. */
    pick(x: number, y: number): Promise<string | null>;
    /** A brief view has only the first of the selection and no `bounds`, and is cheap enough for every frame. */
    view(options?: { brief?: boolean }): Promise<GameView>;
    /** Looks through a free camera, or through the scene's own again for null. */
    setView(camera: { eye: Vector; target: Vector; fov?: number } | null): Promise<void>;
  }
}
