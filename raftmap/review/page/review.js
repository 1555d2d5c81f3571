// One point at a time. A key counts only for a point that is on the screen, and the page moves on only once it is saved.

const CLASS_KEYS = "123456789abdefghijklmnopqrstvwxy";
const CLOSE_SIDES_PX = [8, 16, 32, 64, 128, 256, 512];
const WIDE_TIMES = 8;
const AHEAD = 4;
const GONE = "raftmap is not running. Run `raftmap review` again and open its new address; earlier answers are saved.";

const element = (id) => document.getElementById(id);
const number = (value) => value.toLocaleString("en");

async function ask(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, body && post).catch(() => null);
  if (response?.ok) return response;
  if (!response || response.status === 403) throw new Error(GONE);
  const { error } = await response.json().catch(() => ({}));
  throw new Error(error ?? "raftmap failed; its terminal or log says why.");
}

function say(text, isFault = false) {
  Object.assign(element("message"), { textContent: text, hidden: !text, className: isFault ? "fault" : "" });
}

const sample = await (await ask("sample")).json();
const { labels } = sample;
const undoable = [];
const actions = new Map();
const answerButtons = new Map();
const pictures = new Map();
let point = 0, shown = null, unreadable = null, saving = false, finished = false, turn = 0;
let zoom = 3, brightness = 0, ownContrast = false;

const views = sample.dates.flatMap((name, date) => [1, WIDE_TIMES].map((times) => {
  const figure = element("view").content.firstElementChild.cloneNode(true);
  element("views").append(figure);
  const when = sample.dates.length > 1 ? ["Before: ", "After: "][date] : "";
  return { figure, date, times, name: when + name };
}));
element("views").classList.toggle("two", sample.dates.length > 1);

const sidePx = (view) => CLOSE_SIDES_PX[zoom] * view.times;
const address = (index, view) => `picture/${index}/${view.date}/${sidePx(view)}${ownContrast ? "?contrast" : ""}`;

function load(index) {
  return Promise.all(views.map((view) => {
    const path = address(index, view);
    if (!pictures.has(path)) {
      const loading = ask(path).then((response) => response.blob()).then((blob) => createImageBitmap(blob));
      loading.catch(() => pictures.delete(path));
      pictures.set(path, loading);
    }
    return pictures.get(path);
  }));
}

/** The next points without a label, going round to the start. */
function waiting(after, count) {
  const found = [];
  for (let step = 1; step <= labels.length && found.length < count; step++) {
    const index = (after + step) % labels.length;
    if (!labels[index]) found.push(index);
  }
  return found;
}

function draw(view, picture) {
  const canvas = view.figure.querySelector("canvas");
  canvas.getContext("2d").drawImage(picture, 0, 0);
  // A box round the pixel to judge, and ticks that stop short of it.
  const half = Math.max(256 / sidePx(view), 2), gap = half + 9, end = gap + 18;
  const ticks = `M${gap} 0H${end}M${-gap} 0H${-end}M0 ${gap}V${end}M0 ${-gap}V${-end}`;
  const box = view.times > 1 ? "" : `M${-half - 1} ${-half - 1}H${half + 1}V${half + 1}H${-half - 1}Z`;
  for (const path of view.figure.querySelectorAll("path")) path.setAttribute("d", ticks + box);
  const across = sample.pixelMetres ? `${number(+(sidePx(view) * sample.pixelMetres[0]).toPrecision(3))} m` : `${sidePx(view)} px`;
  canvas.ariaLabel = view.figure.querySelector("figcaption").textContent = `${view.name}, ${across} across`;
}

function describe() {
  const done = labels.filter(Boolean).length;
  const unsure = labels.filter((label) => label === sample.cannotTell).length;
  element("point").textContent = `Point ${number(point + 1)} of ${number(labels.length)}`;
  Object.assign(element("bar"), { max: labels.length, value: done });
  element("count").textContent = `${number(done)} saved in ${sample.file}, ${number(unsure)} of them “cannot tell”`;
  for (const [label, button] of answerButtons) button.ariaPressed = label === labels[point];
  say(done === labels.length ? "Every point has an answer. Press Finish, and then run assess." : "");
}

async function show(index) {
  const own = ++turn;
  point = index;
  shown = unreadable = null;
  element("views").ariaBusy = true;
  try {
    const loaded = await load(index);
    if (own !== turn) return;
    views.forEach((view, at) => draw(view, loaded[at]));
    describe();
    shown = index;
    element("views").ariaBusy = false;
  } catch (error) {
    if (own !== turn) return;
    say(`Point ${number(index + 1)} cannot be shown. ${error.message}`, true);
    unreadable = index;
  }
  const ahead = waiting(index, AHEAD);
  const kept = new Set([index, undoable.at(-1)?.index, ...ahead].flatMap((at) => views.map((view) => address(at, view))));
  for (const path of pictures.keys()) if (!kept.has(path)) pictures.delete(path);
  for (const next of ahead) if (own === turn) await load(next).catch(() => {});
}

async function save(index, label) {
  saving = true;
  try {
    await ask(`label/${index}`, { label });
    labels[index] = label;
    return true;
  } catch (error) {
    say(`That answer was not saved. ${error.message}`, true);
    return false;
  } finally {
    saving = false;
  }
}

async function answer(label) {
  const index = label === sample.cannotTell ? shown ?? unreadable : shown, before = labels[index];
  if (index === null || !(await save(index, label))) return;
  undoable.push({ index, before });
  show(waiting(index, 1)[0] ?? index);
}

async function undo() {
  const last = undoable.at(-1);
  if (last && (await save(last.index, last.before))) show(undoable.pop().index);
}

function zoomBy(steps) {
  zoom = Math.min(Math.max(zoom + steps, 0), CLOSE_SIDES_PX.length - 1);
  show(point);
}

function brighten(steps) {
  brightness = Math.min(Math.max(brightness + steps, -4), 10);
  element("views").style.setProperty("--brightness", 1.25 ** brightness);
}

function addButton(group, name, hint, keys, action) {
  const button = document.createElement("button");
  const act = () => saving || finished || action();
  if (hint) button.append(Object.assign(document.createElement("kbd"), { textContent: hint }));
  button.append(name);
  button.addEventListener("click", (event) => {
    // The second half of a double click would answer for the next point.
    if (group === "tools" || event.detail < 2) act();
    if (event.detail) button.blur();
  });
  element(group).append(button);
  for (const key of keys) actions.set(key, act);
  return button;
}

element("question").textContent = sample.dates.length > 1 ? "What became of the marked pixel?" : "What is at the marked pixel?";
for (const [at, name] of [...sample.classes, sample.cannotTell].entries()) {
  const key = at === sample.classes.length ? "0" : CLASS_KEYS[at];
  answerButtons.set(name, addButton("answers", name, key?.toUpperCase(), key ? [key] : [], () => answer(name)));
}
addButton("tools", "undo", "U", ["u", "z", "backspace"], undo);
addButton("tools", "previous", "←", ["arrowleft"], () => show(Math.max(point - 1, 0)));
// Only as far as the first point without an answer: skipping the hard ones would bias the estimate unseen.
addButton("tools", "next", "→", ["arrowright"], () => labels[point] && show(Math.min(point + 1, labels.length - 1)));
addButton("tools", "zoom in", "+", ["+", "="], () => zoomBy(-1));
addButton("tools", "zoom out", "−", ["-", "_"], () => zoomBy(1));
addButton("tools", "brighter", "↑", ["arrowup"], () => brighten(1));
addButton("tools", "darker", "↓", ["arrowdown"], () => brighten(-1));
const contrast = addButton("tools", "contrast", "C", ["c"], () => {
  contrast.ariaPressed = ownContrast = !ownContrast;
  show(point);
});

addEventListener("keydown", (event) => {
  // By position, as some layouts need Shift for digits and an input method takes letters.
  const digit = /^Digit(\d)$/.exec(event.code)?.[1];
  const key = actions.has(event.key.toLowerCase()) ? event.key.toLowerCase() : digit;
  if (!actions.has(key) || event.altKey || ((event.ctrlKey || event.metaKey) && key !== "z")) return;
  event.preventDefault();
  if (!event.repeat || key.startsWith("arrow")) actions.get(key)();
});

element("finish").addEventListener("click", async () => {
  finished = true;
  turn++;
  await ask("finish", {}).catch(() => {});
  document.querySelector("footer").remove();
  element("views").remove();
  element("finish").remove();
  say("Your answers are saved, and you can close this page.");
});

show(waiting(-1, 1)[0] ?? 0);
