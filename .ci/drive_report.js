// Appended to a report: works the first board's controls, and leaves what they did in the page's title.
const viewer = document.querySelector(".viewer");
const canvas = viewer.querySelector("canvas");
const press = (title) => viewer.querySelector(`button[title="${title}"]`).click();
const pixels = () => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
// The order of drawing shades the edges between cells a little; a piece that moves changes a colour by far more.
const differ = (before, after) => before.some((value, at) => Math.abs(value - after[at]) > 100);
const effects = [];
const note = (effect, action, isExpected = differ) => {
  const before = pixels();
  action();
  if (isExpected(before, pixels())) effects.push(effect);
};
press("Show the whole board");
const start = pixels();
note("steps", () => ["Next move", "Next move"].forEach(press));
note("steps back", () => ["Previous move", "Previous move", "Show the whole board"].forEach(press), (_, after) => !differ(start, after));
note("zooms", () => canvas.dispatchEvent(new WheelEvent("wheel", { deltaY: -1, cancelable: true })));
note("pans", () => canvas.dispatchEvent(new PointerEvent("pointermove", { buttons: 1, movementX: 30 })));
document.title = effects.join(", ");
