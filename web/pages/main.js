import "../pitlane.js";
import { addressHasScene } from "../save/address.js";
import { showPlayer } from "./player.js";

if (addressHasScene()) void showPlayer();
else import("./gallery.js").then((gallery) => gallery.showGallery());
