// The server turns a very large upload away unread, with no page, so the form says why first.

const form = document.querySelector<HTMLFormElement>('form[data-max-bytes]');
form?.addEventListener('input', ({ target }) => {
  const refuseIfOver = (field: HTMLInputElement | HTMLTextAreaElement, bytes: number) =>
    field.setCustomValidity(bytes > Number(form.dataset.maxBytes) ? (form.dataset.tooLarge ?? '') : '');
  if (target instanceof HTMLInputElement) refuseIfOver(target, target.files?.[0]?.size ?? 0);
  if (target instanceof HTMLTextAreaElement) refuseIfOver(target, new Blob([target.value]).size);
});

export {};
