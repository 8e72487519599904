/** Saves a reply that was asked for with `parseAs: 'blob'`. Unlike a plain link, a refusal reaches the caller. */
export async function saveFile(request: Promise<{ data?: Blob; response: Response }>): Promise<void> {
  const { data = new Blob(), response } = await request;
  const [, name = ''] = /filename\*=UTF-8''([^;]+)/.exec(response.headers.get('content-disposition') ?? '') ?? [];
  const href = URL.createObjectURL(data);
  Object.assign(document.createElement('a'), { href, download: decodeURIComponent(name) }).click();
  // Some browsers read the address only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
