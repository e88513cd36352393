import "../pitlane.js";

declare module "../pitlane.js" {
  /** One moment of a model document. `generation` is a decimal string, and `content` a SHA-256 in hex. */
  export interface ModelHead {
    generation: string;
    content: string;
  }

  /** What an alias holds. */
  export type AliasVersion = "absent" | { asset_id: string; revision: string };

  export interface ModelOperation {
    op: string;
    [field: string]: unknown;
  }

  /** How a model call is refused. Nothing has changed. A failure to fetch the program has only `code`. */
  export interface ModelError extends Error {
    code: "call";
    /** Such as "invalid", "stale_head", "over_budget" or "conflict". */
    class: string;
    /** The request id. */
    batch: string | null;
    /** The operation's index in its batch, from 0, and its name. */
    operation: number | null;
    op: string | null;
    /** A path within the operation or the call's argument, such as "polygons[2].uvs". */
    field: string | null;
    rule: string;
    /** The place in a source that `open` could not read, from 1. */
    line: number | null;
    column: number | null;
    /** For "stale_head". */
    expected?: ModelHead;
    actual?: ModelHead;
    /** For "conflict". */
    actual_alias?: AliasVersion;
  }

  export interface ModelInspection {
    document: string;
    head: ModelHead;
    domain: string;
    /** These are present on a page of rows. */
    items?: Record<string, unknown>[];
    total?: number;
    next_offset?: number | null;
    [field: string]: unknown;
  }

  export interface ModelReceipt {
    document: string;
    /** The head now, and the one that the batch made. They differ only in a replay. */
    head: ModelHead;
    committed: ModelHead;
    replayed: boolean;
  }

  export interface ModelResults extends ModelReceipt {
    results: {
      result_index: number;
      object: string | null;
      metrics: { vertices: number; faces: number; corners: number };
      faces: string[];
      vertices: string[];
      face_count: number;
      vertex_count: number;
      selections_truncated: boolean;
    }[];
    results_total: number;
    results_returned: number;
    results_omitted: number;
    results_truncated: boolean;
  }

  export interface ModelFinding {
    code: string;
    object: string | null;
    message: string;
    line: number | null;
    column: number | null;
  }

  /** A pose as physics would give it, before each wheel's `visual` limits. */
  export interface ModelSample {
    kind: "vehicle";
    /** Radians to the driver's right, within ±1.2. */
    steer: number;
    /** Metres of compression, within ±5. */
    suspension: number;
  }

  /** Every image is a PNG. */
  export interface ModelPictures {
    document: string;
    head: ModelHead;
    request_id: string | null;
    /** The model is an unfinished vehicle, so it is drawn without its bindings. */
    draft: boolean;
    width: number;
    height: number;
    views: { name: string; image: Blob }[];
    /** The views again, four to a sheet. */
    sheets: { views: string[]; image: Blob }[];
    poses: (ModelSample & { image: Blob })[];
    checks: Omit<ModelReport, "document" | "motion">;
  }

  export interface ModelReport {
    document: string;
    head: ModelHead;
    /** Whether it compiles. */
    valid: boolean;
    closed_objects: number;
    open_objects: number;
    errors: ModelFinding[];
    warnings: ModelFinding[];
    counts: Record<"objects" | "triangles" | "materials" | "wheels" | "lights" | "spot_lights" | "sockets", number>;
    /** The tightest first. */
    clearance: {
      connection: string;
      wheel: string;
      against: string | null;
      /** In metres, negative for an overlap, at the displayed `steer` (radians) and `travel` (metres). */
      gap: number | null;
      steer: number;
      travel: number;
      /** The wheel has no `visual`, so the legacy pose was swept. */
      legacy: boolean;
    }[];
    /** The poses that `render` draws by default. */
    motion: ModelSample[];
  }

  export interface ModelPublication {
    alias: string;
    /** "model:" and the alias. */
    reference: string;
    title: string;
    asset_id: string;
    revision: string;
    /** A PNG, as a data URL. */
    thumbnail: string | null;
  }

  interface ModelAtHead {
    document: string;
    expected: ModelHead;
  }

  interface ModelBatch extends ModelAtHead {
    request_id: string;
    operations: readonly ModelOperation[];
  }

  /** Calls run one at a time, in the order made, and need no scene. A refusal is a `ModelError`. */
  export interface ModelCalls {
    /** Opens an empty document or the one already open by that name; or else a published model, or a source's text. */
    open(args: {
      document: string;
      alias?: string;
      source?: string;
      max_joints?: number;
      preview_scale?: number;
    }): Promise<ModelInspection & { publication?: ModelPublication }>;
    /** Runs 1 to 256 operations, all or none, as one undo step. Repeating a request replays its answer. */
    apply(args: ModelBatch & { result_mode: "summary" }): Promise<ModelReceipt & { operations: number }>;
    apply(args: ModelBatch & { result_mode?: "selections" }): Promise<ModelResults>;
    inspect(args: {
      document: string;
      object?: string;
      domain?: string;
      offset?: number;
      limit?: number;
    }): Promise<ModelInspection>;
    history(
      args: ModelAtHead & { action: "undo" | "redo" | "checkpoint" },
    ): Promise<{ head: ModelHead; cursor: number; total: number }>;
    check(args: { document: string; expected?: ModelHead }): Promise<ModelReport>;
    /** The source's text, with the undo log unless `history` is false. */
    source(args: { document: string; expected?: ModelHead; history?: boolean }): Promise<string>;
    /** A draft has no wheel bindings, sockets or skeleton, so an unfinished vehicle compiles. */
    glb(args: { document: string; expected?: ModelHead; draft?: boolean }): Promise<Blob>;
    /** Stores source, GLB and thumbnail in the dev server's folder or, without a dev server, in the page's memory. */
    publish(
      args: ModelAtHead & {
        title: string;
        alias: string;
        expected_alias: AliasVersion;
        request_id?: string;
        /** In place of the one that is drawn: a PNG's data URL, or null for none. */
        thumbnail?: string | null;
      },
    ): Promise<
      ModelPublication & {
        document: string;
        head: ModelHead;
        placeable_now: true;
        replayed: boolean;
        stored: "folder" | "memory";
        warnings: ModelFinding[];
      }
    >;
    /** Draws eight rest views and up to four poses, which by default take the wheels to their limits. */
    render(
      args: ModelAtHead & {
        request_id?: string;
        motion?: readonly ModelSample[];
        width?: number;
        height?: number;
        night?: boolean;
      },
    ): Promise<ModelPictures>;
    close(args: ModelAtHead): Promise<{ closed: string }>;
  }

  interface PitlaneGame {
    /** Editable models. The code for them is fetched on the first call. */
    readonly model: ModelCalls;
  }
}
