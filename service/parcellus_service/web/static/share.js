// Copy and Share, for a table's link. Without a script the link can be selected by hand.
import { byId } from "./swap.js";

export function offerSharing() {
  if (!byId("sharing")) return;
  byId("sharing").hidden = false;
  byId("share").hidden = !navigator.share;
}

async function copy(button, link) {
  link.select();
  // The clipboard API is missing on a server without HTTPS.
  const copied = await navigator.clipboard?.writeText(link.value).then(() => true, () => false);
  button.textContent = copied || document.execCommand("copy") ? button.dataset.done : button.dataset.failed;
}

document.addEventListener("click", ({ target }) => {
  const link = byId("invite-url");
  if (target.id === "invite-url") link.select();
  if (target.id === "copy") copy(target, link);
  // Closing the phone's sheet without choosing counts as a failure.
  if (target.id === "share") navigator.share({ text: target.dataset.text, url: link.value }).catch(() => {});
});
