/** Ten random bytes in hex. Unlike `randomUUID`, this also works on plain HTTP pages. */
export const randomId = (): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(10)), (byte) => byte.toString(16).padStart(2, '0')).join(
    '',
  )
