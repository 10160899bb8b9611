// Sends forms and follows changes without leaving the page, so that nothing typed is ever lost.
"use strict";

const touched = new WeakSet();
const moved = new Set();
let isSending = false;
let requests = 0;

const byId = (id) => document.getElementById(id);
const isOwn = (node) => node.dataset?.own !== undefined;
const hasTyping = (node) =>
  [...(node.querySelectorAll?.("textarea, input:not([type=checkbox])") ?? [])].some(
    (field) => touched.has(field) && field.value,
  );

function make(tag, className, text) {
  const node = Object.assign(document.createElement(tag), { className, textContent: text });
  node.dataset.own = "";
  return node;
}

// Make `old` look like `fresh`, but for what was typed, ticked or opened.
function morph(old, fresh, told) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  // Her words answer the version that she began with, until she has been told of the new one.
  const isBegun = old.name === "seen" && old.form && old.form !== told && hasTyping(old.form);
  if (old.name === "chosen" && old.form === told) old.value = fresh.value;
  if (isBegun || touched.has(old) || (old.name === "once" && !told)) return;
  const isKept = (name) => name === "open";
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !isKept(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !isKept(name)) old.setAttribute(name, value);
  }
  morphChildren(old, fresh, told);
  if (old.matches("textarea, select, input:not([type=file])")) {
    if (old.value !== fresh.value) old.value = fresh.value;
    if (old.checked !== fresh.checked) old.checked = fresh.checked;
  }
}

const keyOf = (node) => node.getAttribute?.("id") ?? null;

function morphChildren(old, fresh, told) {
  const wanted = [...fresh.childNodes];
  const keys = new Set(wanted.map(keyOf));
  for (const child of [...old.children]) {
    if (keyOf(child) && !keys.has(keyOf(child)) && !isOwn(child)) retire(child);
  }
  const unused = [...old.childNodes].filter((child) => !isOwn(child));
  for (const node of wanted) {
    const at = unused.findIndex((n) => n.nodeName === node.nodeName && keyOf(n) === keyOf(node));
    const [own] = at < 0 ? [document.importNode(node, true)] : unused.splice(at, 1);
    if (at !== 0) old.insertBefore(own, unused[0] ?? null);
    if (at >= 0) morph(own, node, told);
  }
  unused.forEach(retire);
}

function retire(node) {
  if (!hasTyping(node)) return node.remove();
  node.dataset.own = "";
  node.removeAttribute("id");
  node.classList.add("gone");
  node.querySelectorAll("button").forEach((button) => button.remove());
  const note = make("p", "notice problem", "This has changed or been dealt with. Your text is kept. ");
  note.setAttribute("role", "alert");
  note.append(Object.assign(make("button", "", "Discard it"), { onclick: () => node.remove() }));
  node.prepend(note);
}

async function refresh(told = null) {
  const request = ++requests;
  const stamp = told ? {} : { "X-Stamp": byId("main").dataset.stamp ?? "" };
  const response = await fetch(location.href, { headers: { "X-Console": "poll", ...stamp } });
  if (response.status === 401) return askToLogIn();
  const isPage = response.headers.get("Content-Type")?.includes("html");
  const page = isPage && new DOMParser().parseFromString(await response.text(), "text/html");
  if (!page || request !== requests) return;
  const places = new Map([...document.forms].map((f) => [f, f.getBoundingClientRect().top]));
  const focused = document.activeElement;
  morph(byId("main"), page.getElementById("main"), told);
  setToken(page.querySelector("[name=csrf]")?.value);
  document.title = page.title;
  if (focused?.isConnected && focused !== document.activeElement) focused.focus();
  for (const form of document.forms) {
    if (!(Math.abs(places.get(form) - form.getBoundingClientRect().top) < 20)) moved.add(form);
  }
}

function setToken(token) {
  if (token) document.querySelectorAll("[name=csrf]").forEach((field) => (field.value = token));
}

function askToLogIn() {
  if (!byId("again").open) byId("again").showModal();
}

// The server has escaped `html`, and only adds its own links.
function announce(html) {
  const toast = make("div", "notice", "");
  toast.innerHTML = html;
  byId("notices").replaceChildren(...(html ? [toast] : []));
  setTimeout(() => toast.remove(), toast.querySelector("a") ? 30000 : 8000);
}

function refuse(form, button, answer) {
  const note = make("p", "notice problem refusal", answer.text ?? "");
  if (answer.problem) note.innerHTML = answer.problem;
  note.setAttribute("role", "alert");
  if (answer.asks) {
    const yes = Object.assign(make("button", "", "Yes, it is meant"), { type: "button" });
    yes.onclick = () => send(form, button, { is_meant: "true" });
    note.append(" ", yes);
  }
  if (form.isConnected) form.append(note);
  else byId("notices").replaceChildren(note);
  note.scrollIntoView({ block: "nearest" });
}

async function post(form, button, more) {
  const body = new FormData(form, button?.form === form ? button : null);
  Object.entries(more).forEach(([name, value]) => body.set(name, value));
  const address = button?.getAttribute("formaction") ?? form.getAttribute("action");
  try {
    const response = await fetch(address, { method: "POST", body, headers: { "X-Console": "form" } });
    const isJson = response.headers.get("Content-Type")?.includes("json");
    return isJson ? await response.json() : { text: await response.text() };
  } catch {
    return { text: "dmdesk cannot be reached. Press again: it will not be done twice.", isLost: true };
  }
}

async function follow(form, button, answer) {
  const keepsTyping = button?.dataset.keeps !== undefined;
  if (!keepsTyping) {
    for (const field of form.elements) touched.delete(field);
    form.reset();
  }
  if (form.closest("#again")) {
    setToken(answer.csrf);
    byId("again").close();
    return announce("You are logged in again. Nothing was sent meanwhile.");
  }
  const pageOf = (path) => path.split("?")[0].replace(/^\/facts\/[0-9a-f]{8}$/, "product");
  if (pageOf(answer.path) !== pageOf(location.pathname)) {
    sessionStorage.setItem("notice", answer.notice);
    return location.assign(answer.path);
  }
  if (answer.path !== location.pathname) history.replaceState(null, "", answer.path);
  await refresh(form);
  announce(answer.notice);
}

async function send(form, button, more = {}) {
  if (isSending) return;
  isSending = true;
  form.setAttribute("aria-busy", "true");
  document.querySelectorAll(".refusal").forEach((note) => note.remove());
  try {
    const answer = await post(form, button, more);
    if (answer.login) askToLogIn();
    else if (answer.path) await follow(form, button, answer);
    else {
      if (!answer.isLost && !form.closest("#again")) await refresh(form);
      refuse(form, button, answer);
    }
  } finally {
    isSending = false;
    form.removeAttribute("aria-busy");
  }
}

async function poll() {
  const seconds = Number(byId("main").dataset.poll);
  if (seconds && !isSending && !document.hidden && !byId("again")?.open) {
    const isLost = await refresh().then(() => false, () => true);
    if (byId("offline")) byId("offline").hidden = !isLost;
  }
  setTimeout(poll, 1000 * (seconds || 1));
}

document.addEventListener("input", ({ target }) => {
  touched.add(target);
  if (target.dataset.ticks === undefined) return;
  for (const box of target.form.querySelectorAll("[name=chosen]")) {
    box.checked = target.checked;
    touched.add(box);
  }
});
document.addEventListener("pointermove", () => moved.clear());
// A second click, or one on a button that has slid under a resting pointer, was not meant for it.
document.addEventListener("click", (event) => {
  const form = event.target.closest("button")?.form;
  const hasSlid = event.pointerType === "mouse" && location.pathname === "/queue" && moved.delete(form);
  if (form?.getAttribute("method") === "post" && (event.detail > 1 || hasSlid)) event.preventDefault();
});
document.addEventListener("submit", (event) => {
  if (event.target.getAttribute("method") !== "post") return;
  event.preventDefault();
  send(event.target, event.submitter);
});
if (sessionStorage.getItem("notice")) announce(sessionStorage.getItem("notice"));
sessionStorage.removeItem("notice");
setTimeout(poll, 500);
