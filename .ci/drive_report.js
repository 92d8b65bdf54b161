// Appended to a report: works the first board's controls, and leaves what they did in the page's title.
const viewer = document.querySelector(".viewer");
const canvas = viewer.querySelector("canvas");
const press = (title) => viewer.querySelector(`button[title="${title}"]`).click();
const effects = [];
const note = (effect, action, isExpected = (before, after) => before !== after) => {
  const before = canvas.toDataURL();
  action();
  if (isExpected(before, canvas.toDataURL())) effects.push(effect);
};
press("Show the whole board");
const start = canvas.toDataURL();
note("steps", () => ["Next move", "Next move"].forEach(press));
note("steps back", () => ["Previous move", "Previous move", "Show the whole board"].forEach(press), (_, after) => after === start);
note("zooms", () => canvas.dispatchEvent(new WheelEvent("wheel", { deltaY: -1, cancelable: true })));
note("pans", () => canvas.dispatchEvent(new PointerEvent("pointermove", { buttons: 1, movementX: 30 })));
document.title = effects.join(", ");
