/** @import { Diagnostic, ErrorCode } from "../pitlane.js" */

/** A failure with a code that pages can test, and a message that people can read. */
export class PitlaneError extends Error {
  name = "PitlaneError";

  /**
   * @param {ErrorCode} code
   * @param {string} message
   * @param {{diagnostics?: Diagnostic[], system?: string, cause?: unknown}} [more]
   */
  constructor(code, message, { diagnostics, system, cause } = {}) {
    super(message, cause === undefined ? undefined : { cause });
    this.code = code;
    this.diagnostics = diagnostics;
    this.system = system;
  }
}

/** The engine's limit. A page refuses by it too, since the engine's memory would never give the room back. */
export const maxSceneBytes = 64 << 20;

export function sceneTooLarge() {
  const message = "the scene is over the size limit of 64 MiB";
  const place = { line: 0, column: 0, length: 0, excerpt: "" };
  const suggestion = "split it into smaller scenes";
  return new PitlaneError("scene", message, { diagnostics: [{ severity: "error", message, suggestion, ...place }] });
}

/**
 * Anything unforeseen that is thrown near the engine counts as a crash.
 * @param {unknown} thrown
 */
export function asPitlaneError(thrown) {
  if (thrown instanceof PitlaneError) return thrown;
  return new PitlaneError("crash", thrown instanceof Error ? thrown.message : String(thrown), { cause: thrown });
}
