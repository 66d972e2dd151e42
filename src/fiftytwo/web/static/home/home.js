import { openAsSets } from "../sets/opening.js";
import { cardFace } from "../shared/cards.js";
import { fill, find } from "../shared/dom.js";

const fan = ["TC", "JD", "QS", "KH", "AS"].map((card, place) => {
  const face = cardFace(card);
  face.style.setProperty("--place", String(place - 2));
  return face;
});
fill(find("#fan"), fan);
openAsSets({ study: true });
