// Text reaches the document only as text nodes. The policy refuses any other way.
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  for (const child of children.flat()) if (child) made.append(child);
  return made;
}

const byId = (id) => document.getElementById(id);
const number = (count) => count.toLocaleString("en");

function commandButton(line) {
  return Object.assign(element("button", "command", element("code", "", line)), { type: "button", title: "Copy" });
}

async function copy(button) {
  let note = "Copied";
  try {
    await navigator.clipboard.writeText(button.textContent);
  } catch {
    getSelection().selectAllChildren(button);
    note = document.execCommand("copy") ? note : "Selected";
  }
  byId("announcer").textContent = button.dataset.note = note;
  setTimeout(() => {
    delete button.dataset.note;
    byId("announcer").textContent = "";
  }, 1600);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".command");
  if (button) copy(button);
  const group = target.closest("a[href^='#needs-']");
  if (group) byId(group.hash.slice(1)).open = true;
});
