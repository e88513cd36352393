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

/**
 * Anything unforeseen that is thrown near the engine counts as a crash.
 * @param {unknown} thrown
 */
export function asPitlaneError(thrown) {
  if (thrown instanceof PitlaneError) return thrown;
  return new PitlaneError("crash", thrown instanceof Error ? thrown.message : String(thrown), { cause: thrown });
}
