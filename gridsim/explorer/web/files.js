// Files go to and from Python in base64.

export function blobOf({ content, type }) {
  const text = atob(content);
  const bytes = new Uint8Array(text.length);
  for (let n = 0; n < text.length; n++) bytes[n] = text.charCodeAt(n);
  return new Blob([bytes], { type });
}

export function download(reply) {
  const link = Object.assign(document.createElement("a"), { download: reply.name });
  link.href = URL.createObjectURL(blobOf(reply));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Send a file that the user chose or dropped, with a message. */
export async function upload(app, message, file) {
  if (file.size > app.catalogue.largestUpload) {
    const error = `${file.name} is too large to send. Open it with "gridsim edit" and its name.`;
    app.accept({ error });
    return { error };
  }
  const url = await new Promise((done) => {
    const reader = new FileReader();
    reader.onloadend = () => done(reader.result ?? "");
    reader.readAsDataURL(file);
  });
  return app.edit({ ...message, name: file.name, content: url.slice(url.lastIndexOf(",") + 1) });
}

/** With no suffixes, a file of any kind. */
export function chooseFile(suffixes, chosen) {
  const accept = suffixes.join();
  const input = Object.assign(document.createElement("input"), { type: "file", accept });
  input.onchange = () => input.files[0] && chosen(input.files[0]);
  input.click();
}
