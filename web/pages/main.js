import "../pitlane.js";
import { addressHasScene } from "../save/address.js";
import { showPlayer } from "./player.js";

if (addressHasScene()) void showPlayer();
else if (new URLSearchParams(location.search).has("garage"))
  import("../garage/garage.js").then((garage) => garage.showGarage());
else import("./gallery.js").then((gallery) => gallery.showGallery());
