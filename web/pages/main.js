import "../pitlane.js";
import { showPlayer } from "./player.js";

const scene = new URLSearchParams(location.search).get("scene");
if (scene) showPlayer(scene);
else import("./gallery.js").then((gallery) => gallery.showGallery());
