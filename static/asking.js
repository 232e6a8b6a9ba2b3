// One request to the server, on a network that may answer late, never, or with a page of its own.

const TOO_LARGE = { error: "That is too large for the server." };

/** The app's own status and JSON, or null if none came in `patience` ms or `options.signal` gave up. */
export async function ask(url, options, patience) {
  const abort = new AbortController();
  const stop = () => abort.abort();
  const timer = setTimeout(stop, patience);
  options.signal?.addEventListener("abort", stop);
  try {
    const headers = { Accept: "application/json" };
    const reply = await fetch(url, { ...options, headers, signal: abort.signal, cache: "no-store" });
    if ([429, 502, 503, 504].includes(reply.status)) return null;
    // A proxy may have a lower limit, and sending it again would hold up all behind it for ever.
    if (reply.status === 413) return { status: 413, data: await reply.json().catch(() => TOO_LARGE) };
    return { status: reply.status, data: await reply.json() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
    options.signal?.removeEventListener("abort", stop);
  }
}
