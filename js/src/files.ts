/** Offers a file to save. */
export function download(name: string, content: BlobPart, type: string) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Copies what a box holds, and says whether that worked. */
export async function copyFrom(box: HTMLTextAreaElement | null): Promise<boolean> {
  if (!box) return false;
  box.select();
  // A school's own server is often plain http, where there is no clipboard API.
  const written = await navigator.clipboard?.writeText(box.value).then(
    () => true,
    () => false,
  );
  return written || document.execCommand("copy");
}

/** A chosen file, as a message can carry it. */
export function encoded(file: File): Promise<{ name: string; base64: string }> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, base64: String(reader.result).split(",")[1] ?? "" });
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}
