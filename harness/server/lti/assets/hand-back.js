// An LMS takes the answer only in its own frame. If that frame opened this window, it sends the form.
const [form] = document.forms;

function formInFrame() {
  try {
    return window.opener?.document.getElementById("hand-back");
  } catch {
    // The LMS itself opened this window.
    return undefined;
  }
}

form.addEventListener("submit", (event) => {
  const other = formInFrame();
  if (!other) return;
  event.preventDefault();
  const inputs = [...new FormData(form, event.submitter)].map(([name, value]) =>
    Object.assign(other.ownerDocument.createElement("input"), { type: "hidden", name, value }),
  );
  other.replaceChildren(...inputs);
  window.opener.addEventListener("pagehide", () => window.close());
  other.submit();
});
