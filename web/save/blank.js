/** The text of a new scene. */
export const blankScene = "{}\n";
