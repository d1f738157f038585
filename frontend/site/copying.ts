import { say } from './phrases';
import { toast } from './toasts';

/** Copies a field's link, and says how that went. */
export async function copyLink(field: HTMLInputElement): Promise<void> {
  toast(say((await copyField(field)) ? 'copied' : 'copy_yourself'));
}

/** False if the browser would not, and then the text is left selected. */
async function copyField(field: HTMLInputElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // There is no `navigator.clipboard` on a plain-HTTP address, such as a classroom's.
    field.focus();
    field.setSelectionRange(0, field.value.length);
    return document.execCommand('copy');
  }
}
