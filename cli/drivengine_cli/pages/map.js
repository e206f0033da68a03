// Drag to pan, turn the wheel to zoom, and double-click to see the whole map.
const map = document.getElementById("map");
const view = map.viewBox.baseVal;
const whole = map.getAttribute("viewBox");
const unitsPerPixel = () => 1 / map.getScreenCTM().a;
const keepPinsSize = () => map.style.setProperty("--zoom", unitsPerPixel());

map.addEventListener("wheel", (event) => {
  event.preventDefault();
  const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(map.getScreenCTM().inverse());
  const factor = event.deltaY > 0 ? 1.25 : 0.8;
  view.x = at.x + (view.x - at.x) * factor;
  view.y = at.y + (view.y - at.y) * factor;
  view.width *= factor;
  view.height *= factor;
  keepPinsSize();
}, { passive: false });
map.addEventListener("pointermove", (event) => {
  if (event.buttons) {
    view.x -= event.movementX * unitsPerPixel();
    view.y -= event.movementY * unitsPerPixel();
  }
});
map.addEventListener("dblclick", () => {
  map.setAttribute("viewBox", whole);
  keepPinsSize();
});
addEventListener("resize", keepPinsSize);
keepPinsSize();
