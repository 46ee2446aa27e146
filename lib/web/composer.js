// The text box that the game opens for a long text.
import { byId } from "./dom.js";

const dialog = byId("composer", HTMLDialogElement), box = byId("composer-text", HTMLTextAreaElement);

box.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) dialog.close("save");
});

/**
 * @param {{title?: string, text?: string}} request
 * @param {(message: object) => void} send
 */
export function compose({ title = "", text = "" }, send) {
  byId("composer-title").textContent = title;
  box.value = text;
  dialog.returnValue = "";
  dialog.onclose = () => {
    const saved = dialog.returnValue === "save";
    if (saved) send({ type: "gmcp", name: "IRE.Composer.SetBuffer", data: box.value });
    send({ type: "line", text: saved ? "***save" : "/a" });
  };
  if (!dialog.open) dialog.showModal();
}

/** The game has forgotten the edit, so an answer would run as a command. The text stays, to be copied. */
export function orphanComposer() {
  dialog.onclose = null;
  byId("composer-title").textContent = "The connection was lost. Copy your text, and edit again.";
}
