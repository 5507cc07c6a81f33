// What the gateway does with a transaction's `origin`.

export function fieldOfOrigin(origin: string | null | undefined, name: string): string | null {
  try {
    const value: unknown = JSON.parse(origin ?? '{}')[name]
    return typeof value === 'string' ? value : null
  } catch {
    // The service takes an origin that is no JSON.
    return null
  }
}

/** As an HTML sanitiser leaves it: whatever opens a tag is dropped to its end, and the rest is escaped once. */
export const noteOf = (origin: string | null | undefined): string | null =>
  fieldOfOrigin(origin, 'note')
    ?.replace(/<[a-z/!?][^>]*>?/gi, '')
    .replace(/&(?!amp;|lt;|gt;)/g, '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;') ?? null

/** It always writes a note back, so an origin can grow past the service's limit on the way. */
export function passOn(origin: string | null | undefined): string | null {
  try {
    return origin ? JSON.stringify({ ...JSON.parse(origin), note: noteOf(origin) }) : null
  } catch {
    // What is no JSON is dropped.
    return null
  }
}
