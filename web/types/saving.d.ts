import "../pitlane.js";

declare module "../pitlane.js" {
  /** "ours" is the document, and "theirs" the text that is merged into it. */
  export type Side = "ours" | "theirs";

  /** Something that both sides changed, in different ways. */
  export interface Clash {
    /** The entity. It is empty for a setting, which `prop` names. */
    id: string;
    component: string;
    /** Dotted. It is empty where one side removed the component or the entity. */
    prop: string;
    /** Each side's value, as JSON text. It is empty where that side has none. */
    ours: string;
    theirs: string;
    /** If it is not empty, the clash is the whole scene, and this is why the merged one would not load. */
    reason: string;
  }

  interface PitlaneGame {
    /** The warnings about the document as it is now. */
    diagnostics(): Promise<Diagnostic[]>;
    /**
     * Applies what changed from `base` to `theirs` and keeps the document's own changes, as one undo step.
     * With clashes and no `prefer`, nothing changes. A list has a side for each clash, in order.
     */
    merge(base: string, theirs: string, options?: { prefer?: Side | Side[] }): Promise<{ clashes: Clash[] }>;
    /** The running world, as the text of a scene. */
    exportScene(): Promise<string>;
  }
}
