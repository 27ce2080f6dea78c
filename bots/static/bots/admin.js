// Buttons that sit inside the admin's own forms without submitting them.

function post(button) {
  if (button.dataset.confirm && !confirm(button.dataset.confirm)) return;
  const form = Object.assign(document.createElement("form"), { method: "post", action: button.dataset.post });
  form.append(document.querySelector("[name=csrfmiddlewaretoken]").cloneNode());
  document.body.append(form);
  form.submit();
}

async function copy(button) {
  const code = button.parentElement.querySelector("code");
  getSelection().selectAllChildren(code);
  // The clipboard API needs https.
  if (navigator.clipboard) await navigator.clipboard.writeText(code.textContent);
  else document.execCommand("copy");
  button.textContent = button.dataset.copied;
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-post]")) post(target);
  if (target.matches("[data-copied]")) copy(target);
});
