// Starts the engine's download, which is most of a cold start, while the page's other modules are on their way.

import { startProgram } from "../runtime/program.js";

const query = new URLSearchParams(location.search);
if (query.get("scene") && !query.has("renderer")) startProgram();
