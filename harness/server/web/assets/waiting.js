// Keeps a waiting page up to date. Only what the server has changed is replaced, so the focus, the
// scroll position, open details and typed text stay as they are.
const pauseMs = 2000;

let sent = document.querySelector("main").cloneNode(true);
setTimeout(look, pauseMs);

async function look() {
  const answer = await ask().catch(() => undefined);
  // The server is restarting or busy, or the network is down.
  if (!answer || [429, 502, 503, 504].includes(answer.response.status))
    return setTimeout(look, 3 * pauseMs);
  const { response, page } = answer;
  if (!response.ok || response.redirected) return location.reload();
  const isWaiting = response.headers.has("refresh");
  if (!isWaiting && needsLoading(page)) return location.reload();
  const main = page.querySelector("main");
  update(document.querySelector("main"), sent, main);
  sent = main;
  document.title = page.title;
  if (isWaiting) setTimeout(look, pauseMs);
}

async function ask() {
  const response = await fetch(location.href);
  const text = await response.text();
  // The policy of this page would refuse another's styles, and say so in the console.
  const plain = text.replace(/<(\/?)style>/g, "<$1template>");
  return { response, page: new DOMParser().parseFromString(plain, "text/html") };
}

// The finished page may have a script or styles of its own.
function needsLoading(page) {
  const styles = page.querySelector("head template").content.textContent;
  return page.scripts.length > 0 || styles !== document.querySelector("style").textContent;
}

/** Makes in `shown` the changes from `before` to `after`. */
function update(shown, before, after) {
  if (before.isEqualNode(after)) return;
  const [nodes, old, fresh] = [shown, before, after].map((each) => [...each.childNodes]);
  if (!isAlike(before, after) || nodes.length !== old.length)
    return shown.replaceWith(after.cloneNode(true));
  while (old.length > 0 && fresh.length > 0 && old.length !== fresh.length) {
    const end = isAlike(old.at(-1), fresh.at(-1)) ? -1 : 0;
    if (!isAlike(old.at(end), fresh.at(end))) break;
    update(...[nodes, old, fresh].map((each) => each.splice(end, 1)[0]));
  }
  if (old.length === fresh.length) {
    for (const [at, node] of nodes.entries()) update(node, old[at], fresh[at]);
    return;
  }
  const following = shown.childNodes[[...after.childNodes].indexOf(fresh[0])] ?? null;
  for (const node of fresh) shown.insertBefore(node.cloneNode(true), following);
  for (const node of nodes) node.remove();
}

/** The same but for what is inside. */
function isAlike(a, b) {
  return a.cloneNode().isEqualNode(b.cloneNode());
}
