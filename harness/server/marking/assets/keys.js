// A key works the control that has it in `data-key`, or runs one of `keyActions`.
export const keyActions = new Map();

addEventListener("keydown", (event) => {
  const { key, target } = event;
  // Many layouts type brackets with AltGr, which Windows reports as Ctrl and Alt.
  const isChord = event.metaKey || ((event.ctrlKey || event.altKey) && !"[]".includes(key));
  if (isChord || event.isComposing || event.defaultPrevented) return;
  if (target.matches("textarea, select, input:not([type=checkbox])")) return;
  // With Caps Lock, a command's letter would tick an item.
  if (/^[a-z]$/i.test(key) && event.getModifierState("CapsLock")) return;
  const control = [...document.querySelectorAll("[data-key]")].find(
    ({ dataset }) => dataset.key === key,
  );
  const action = keyActions.get(key);
  if (!control && !action) return;
  event.preventDefault();
  // A key that is held down must not mark one student after another.
  if (event.repeat && !action?.repeats) return;
  if (action) return action.run();
  control.scrollIntoView({ block: "nearest" });
  control.click();
});
