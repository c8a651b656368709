// Reports each input to the lab, and shows the view that comes back. See link.py.

const view = {}; // by an element's id, the properties that it should have
const socket = new WebSocket(`ws://${location.host}/link`);
let sent = 0;

socket.onmessage = (event) => show(JSON.parse(event.data));
socket.onclose = () => {
  document.getElementById("controls").disabled = true;
  document.getElementById("stopped").hidden = false;
  reloadWhenServerResponds();
};

// The server holds all state, so a reload loses nothing. It also reconnects viser's client, which
// otherwise waits until its iframe has focus.
function reloadWhenServerResponds() {
  setTimeout(() => {
    const probe = new WebSocket(socket.url);
    probe.onopen = () => location.reload();
    probe.onerror = reloadWhenServerResponds;
  }, 1000);
}

function show({ handled, changes }) {
  document.getElementById("controls").disabled = false;
  for (const [id, { value, checked, ...rest }] of Object.entries(changes)) {
    const element = document.getElementById(id);
    for (const [property, wanted] of Object.entries(rest)) {
      if (view[id]?.[property] !== wanted) element[property] = wanted;
    }
  }
  Object.assign(view, changes);

  // An answer to older input must not undo newer typing, so values wait for the last answer.
  if (handled < sent) return;
  document.body.ariaBusy = "false";
  for (const [id, { value, checked }] of Object.entries(view)) {
    const element = document.getElementById(id);
    if (value !== undefined && element.value !== value) setValue(element, value);
    if (checked !== undefined) element.checked = checked;
  }
}

// A box whose text is selected stays so, because the user is about to type over it.
function setValue(element, value) {
  const isSelected = element.selectionStart === 0 && element.selectionEnd === element.value.length;
  element.value = value;
  if (isSelected && element === document.activeElement) element.select();
}

function report(control) {
  if (!control?.name || socket.readyState !== WebSocket.OPEN) return;
  sent += 1;
  document.body.ariaBusy = "true";
  const value = control.type === "checkbox" ? control.checked : control.value;
  socket.send(JSON.stringify([control.name, value]));
}

document.addEventListener("input", (event) => report(event.target));
document.addEventListener("click", async (event) => {
  const button = event.target.closest("button");
  const dialog = document.querySelector("dialog");
  report(button);
  if (button?.id === "show-luau") dialog.showModal();
  if (button?.id === "copy") {
    await navigator.clipboard.writeText(dialog.querySelector("pre").textContent);
    button.textContent = "Copied";
  }
});
document.querySelector("dialog").addEventListener("close", () => {
  document.getElementById("copy")?.replaceChildren("Copy");
});
document.getElementById("save-as").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.isComposing) document.getElementById("save").click();
});
