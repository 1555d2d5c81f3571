"use strict";
const viewer = document.getElementById("viewer");
const frame = document.getElementById("map");
const svg = frame.querySelector("svg");
const controls = document.getElementById("controls");
const closeUps = [...svg.querySelectorAll(".close-up")];
const labels = svg.querySelector(".labels");
const labelSize = labels ? Number(labels.getAttribute("font-size")) : 0;
const { width, height } = svg.viewBox.baseVal;
const NARROWEST_PX = 48;
let view = { x: width / 2, y: height / 2, zoom: 1 };
let closeUp = -1;
let grabbed = null;

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const limitZoom = (zoom) => clamp(zoom, 1, Math.max(width / NARROWEST_PX, 4));

function show(x, y, zoom) {
  zoom = limitZoom(zoom);
  const across = width / zoom;
  const down = height / zoom;
  view = { x: clamp(x, across / 2, width - across / 2), y: clamp(y, down / 2, height - down / 2), zoom };
  svg.setAttribute("viewBox", [view.x - across / 2, view.y - down / 2, across, down].join(" "));
  frame.classList.toggle("zoomed", zoom > 1);
  // Once the overview's pixels are as large as the screen's, the close-ups have more to show.
  frame.classList.toggle("near", across / Number(controls.dataset.reduction) <= svg.clientWidth * 1.5);
  labels?.setAttribute("font-size", labelSize / zoom);
  drawScale(across);
}

function drawScale(across) {
  const unit = Number(controls.dataset.unit);
  const extent = across * (unit || 1);
  const power = 10 ** Math.floor(Math.log10(extent / 5));
  const length = power * ([5, 2].find((step) => step * power <= extent / 5) ?? 1);
  const bar = frame.querySelector(".scale");
  bar.style.width = `${(100 * length) / extent}%`;
  bar.textContent = unit && length >= 1000 ? `${length / 1000} km` : `${Number(length.toPrecision(1))} ${unit ? "m" : "px"}`;
}

const under = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());

function zoomAt(point, factor) {
  const zoom = limitZoom(view.zoom * factor);
  const shrink = view.zoom / zoom;
  show(point.x + (view.x - point.x) * shrink, point.y + (view.y - point.y) * shrink, zoom);
}

svg.addEventListener("wheel", (event) => {
  // Plain scrolling is left to the page until the reader has zoomed in.
  if (!event.ctrlKey && view.zoom === 1) return;
  event.preventDefault();
  zoomAt(under(event), 2 ** clamp(-event.deltaY / 150, -1, 1));
}, { passive: false });
svg.addEventListener("dblclick", (event) => zoomAt(under(event), 2));
svg.addEventListener("pointerdown", (event) => { grabbed = under(event); });
for (const name of ["pointerup", "pointercancel"]) window.addEventListener(name, () => { grabbed = null; });
window.addEventListener("pointermove", (event) => {
  if (!grabbed) return;
  const point = under(event);
  show(view.x + grabbed.x - point.x, view.y + grabbed.y - point.y, view.zoom);
});

controls.closer.addEventListener("click", () => zoomAt(view, 2));
controls.further.addEventListener("click", () => zoomAt(view, 0.5));
controls.all.addEventListener("click", () => show(0, 0, 1));
controls.next?.addEventListener("click", () => {
  closeUp = (closeUp + 1) % closeUps.length;
  const { centre, size } = closeUps[closeUp].dataset;
  const [x, y] = centre.split(" ").map(Number);
  show(x, y, Math.max(width, height) / Number(size));
});
controls.addEventListener("input", () => {
  viewer.style.setProperty("--opacity", controls.opacity.value);
  for (const part of viewer.querySelectorAll("[data-overlay], [data-shows]")) {
    const overlays = (part.dataset.overlay ?? part.dataset.shows).split(" ");
    part.classList.toggle("off", !overlays.includes(controls.overlay?.value ?? "0"));
  }
  for (const part of svg.querySelectorAll(".zones")) part.classList.toggle("off", !controls.zones.checked);
});
show(0, 0, 1);
