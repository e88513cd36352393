import { PitlaneGame } from "./element/element.js";

export { PitlaneGame };

// There is no registry on a server, and a second copy of this module finds the name taken.
if (globalThis.customElements && !customElements.get("pitlane-game")) {
  customElements.define("pitlane-game", PitlaneGame);
}
