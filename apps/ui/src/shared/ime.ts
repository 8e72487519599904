/** Safari ends the composition before it reports the key, and marks that key with this code alone. */
const IME_KEY_CODE = 229;

/** Whether a key belongs to an input method's conversion, and so is no command. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === IME_KEY_CODE;
}
