// Chromium refuses a message past 64 MB, and a backup can be larger. A long text goes in parts, each but the last marked.

/** A character can take six bytes once the browser has escaped it. */
const partLength = 8_000_000
/** No JSON begins with this. */
const more = '+'
const last = '='

export function toParts(text: string): string[] {
  if (text.length <= partLength) return [text]
  const parts: string[] = []
  for (let start = 0, end = 0; start < text.length; start = end) {
    // Half of a surrogate pair would not survive the trip.
    end = start + partLength - Number((text.codePointAt(start + partLength - 1) ?? 0) > 0xffff)
    parts.push((end < text.length ? more : last) + text.slice(start, end))
  }
  return parts
}

/** Returns the listener for one port's messages. `receive` is given each whole text. */
export function joiningParts(receive: (text: string) => void): (message: unknown) => void {
  let begun = ''
  return (message) => {
    const part = String(message)
    if (part[0] === more) begun += part.slice(1)
    else {
      const text = part[0] === last ? begun + part.slice(1) : part
      begun = ''
      receive(text)
    }
  }
}
