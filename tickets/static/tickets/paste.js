// The paste box. It posts by script so that a refusal keeps the chosen photos, and follows its results.

const form = document.querySelector("#paste");
const results = document.querySelector("#results");
const WHILE_READING = 700, OTHERWISE = 15000;
let photos = [];

function showPhotos() {
  const list = document.querySelector("#chosen-photos");
  list.querySelectorAll("img").forEach((image) => URL.revokeObjectURL(image.src));
  list.replaceChildren(...photos.map((photo) => {
    const item = document.createElement("li");
    const remove = Object.assign(document.createElement("button"), { type: "button", title: form.dataset.remove });
    remove.append(Object.assign(new Image(), { src: URL.createObjectURL(photo), alt: photo.name }));
    remove.onclick = () => setPhotos(photos.filter((each) => each !== photo));
    item.append(remove);
    return item;
  }));
}

function setPhotos(chosen) {
  const transfer = new DataTransfer();
  (photos = chosen).forEach((photo) => transfer.items.add(photo));
  form.elements.photos.files = transfer.files;
  showPhotos();
}

function refuse(reasons) {
  Object.assign(document.querySelector("#refusal"), { textContent: reasons.join(" "), hidden: false });
}

async function submit(event) {
  event.preventDefault();
  if (photos.reduce((sum, photo) => sum + photo.size, 0) > form.dataset.mostBytes) return refuse([form.dataset.tooLarge]);
  form.elements.read.disabled = true;
  try {
    const response = await fetch(location.pathname, { method: "POST", body: new FormData(form), headers: { Accept: "application/json" } });
    const { next, errors } = await response.json();
    if (next) return location.assign(next);
    refuse(Object.values(errors).flat());
  } catch {
    refuse([form.dataset.failed]);
  }
  form.elements.read.disabled = false;
}

async function toClipboard(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // That needs https, which a site on the office's own network may not have.
    const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, style: "position: fixed; top: 0; opacity: 0" });
    document.body.append(box);
    box.select();
    const copied = document.execCommand("copy");
    box.remove();
    return copied;
  }
}

async function copy(button) {
  const item = button.closest("li");
  if (!(await toClipboard(item.querySelector("p").textContent))) return alert(results.dataset.byHand);
  const act = document.querySelector("#act"), body = new FormData();
  body.set("csrfmiddlewaretoken", act.elements.csrfmiddlewaretoken.value);
  body.set("copied", item.dataset.reply);
  await fetch(act.action, { method: "POST", body, redirect: "manual", keepalive: true });
  item.toggleAttribute("data-done-copying", true);
  button.textContent = results.dataset.done;
}

async function follow(shown) {
  await new Promise((wake) => setTimeout(wake, results.querySelector("[data-reading]") ? WHILE_READING : OTHERWISE));
  const response = document.hidden ? null : await fetch(results.dataset.source, { redirect: "manual" }).catch(() => null);
  const latest = response?.ok ? await response.text() : shown;
  if (latest === shown || results.querySelector(":checked, [open]")) return follow(shown);
  results.innerHTML = latest;
  follow(latest);
}

if (form) {
  form.elements.zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  form.addEventListener("submit", submit);
  form.elements.photos.addEventListener("change", ({ target }) => setPhotos([...photos, ...target.files]));
  form.addEventListener("paste", ({ clipboardData }) => {
    const pictures = [...clipboardData.files].filter((file) => file.type.startsWith("image/"));
    if (pictures.length) setPhotos([...photos, ...pictures]);
  });
  addEventListener("pageshow", () => (form.elements.read.disabled = false));
}
if (results) {
  results.addEventListener("click", ({ target }) => target.matches("[data-copy]") && copy(target));
  follow();
}
