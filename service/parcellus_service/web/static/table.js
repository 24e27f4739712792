// The table's forms without a page load. They work the same without it.
import { request, stopWatching, watch } from "./live.js";
import { lastSeen, linesAfter, play, playing, stepThrough } from "./playback.js";
import { dress, guard, show } from "./redraw.js";
import { all, announce, byId, warn } from "./swap.js";
import { said } from "./talk.js";

// The page has the addresses and the words.
const PAGE = byId("connection").dataset;
// Talk has a lane of its own, so that it never holds up a move.
const sending = new Set();
// What the lost connection may have swallowed.
let unsent = null;

function report(text, talk) {
  const id = talk ? "talk-error" : "error";
  byId(id)?.remove();
  const error = Object.assign(document.createElement("p"), { id, className: "error passing", textContent: text });
  error.setAttribute("role", "alert");
  if (talk) byId("messages").append(error);
  else byId("now").prepend(error);
}

// If the same button is still there to be pressed, then what it asked for was not done.
function checkUnsent() {
  if (!unsent) return;
  const { id, value, turn, seq, text, seen, talk } = unsent;
  unsent = null;
  if (text) {
    // The server tidies white space. An older message with the same words is not this one.
    const bare = (words) => words.replace(/[\s\p{C}]/gu, "");
    const since = all(".said .own").filter((it) => Number(it.id.slice(5)) > seen);
    if (since.some((it) => bare(it.querySelector(".written").textContent) === bare(text))) said(text);
    else report(PAGE.notArrived, talk);
  } else if (byId(id)?.getAttribute("name") + byId(id)?.value === value && (!turn || turn === byId("table").dataset.turn)) {
    report(PAGE.notArrived, talk);
  } else if (id === "cancel-order" && linesAfter(seq).some((line) => line.matches(".by-order"))) {
    report(PAGE.orderMoved);
  }
}

const keepWatching = () => sending.size || watch(checkUnsent);

// A tap is answered before the server is. Returns the way to take that back.
function answerAtOnce(form, button) {
  const laid = document.createElement("li");
  if (button?.name === "play") {
    Object.assign(laid, { id: `laid-${button.value}`, className: "sent" });
    laid.append(button.querySelector(".card").cloneNode());
    document.querySelector("#now .pile").append(laid);
  }
  // A hint leaves the hand as it is.
  const marked = button?.id === "ask-hint" ? [button] : [form, button];
  for (const it of marked) it?.classList.add("sent");
  return () => {
    laid.remove();
    for (const it of marked) it?.classList.remove("sent");
  };
}

async function send(event) {
  const { target: form, submitter: button } = event;
  if (!form.closest("#table")) return;
  event.preventDefault();
  const [talk, onFelt] = [".talk", ".felt"].map((part) => Boolean(form.closest(part)));
  const lane = talk ? form.getAttribute("id") : "move";
  if (sending.has(lane) || button?.getAttribute("formmethod") === "dialog") return;
  sending.add(lane);
  stopWatching();
  const { path, turn, seq } = byId("table").dataset;
  const body = new URLSearchParams(new FormData(form, button));
  const [text, seen] = [body.get("text"), Number(body.get("seen"))];
  const takeBack = answerAtOnce(form, button);
  try {
    const { status, url, table } = await request(form.action, { method: "POST", body });
    // Someone who has stood up is sent to another page.
    if (!table) return location.replace(status === 200 ? url : path);
    if (table.dataset.path !== path) return location.assign(url);
    if (text && status === 200) said(text);
    if (lane !== "reading") {
      unsent = null;
      for (const error of all(".error.passing")) error.remove();
    }
    warn("");
    show(table, { form: onFelt ? "felt" : "side" });
    if (!onFelt && button?.name) guard(".side");
  } catch {
    const pressed = button && { id: button.id, value: button.name + button.value };
    if (pressed) unsent = { ...pressed, turn: onFelt && turn, seq, text, seen, talk };
    warn(button ? PAGE.lostSending : PAGE.lost);
  } finally {
    takeBack();
    sending.delete(lane);
  }
  keepWatching();
}

// With no record of this browser's, a player last looked when they moved, and an onlooker starts from now.
function playMissed() {
  const { moved, seq, place } = byId("table").dataset;
  const after = Math.max(lastSeen() ?? (place.includes("-") ? 0 : seq), moved - 1);
  play({ after, absent: true, then: guard });
  if (playing() && !byId("spoken").textContent) announce(...linesAfter(after), "prompt");
}

document.addEventListener("submit", send);
document.addEventListener("change", dress);
document.addEventListener("click", ({ target }) => {
  if (target.id === "step-through") stepThrough(guard);
  // It opens below the edge of a phone's screen.
  if (target.closest("#show-order")) requestAnimationFrame(() => byId("order")?.scrollIntoView({ block: "nearest" }));
});
// A key that is held down would go on to press whatever gets the focus next.
document.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
document.addEventListener("visibilitychange", keepWatching);
addEventListener("online", keepWatching);
addEventListener("pageshow", (event) => event.persisted && keepWatching());
dress();
if (!byId("error") && !location.hash) playMissed();
keepWatching();
