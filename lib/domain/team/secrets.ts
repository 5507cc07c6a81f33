// Providers put keys anywhere in a URL. What cannot be told from one stays out of a team file.

/** A word, a version such as "v1" or "arb1", a chain id, or one letter as in Avalanche's "/ext/bc/C/rpc". */
const plainSegment = /^([a-z]{1,12}([-_.][a-z]{1,12}){0,3}\d?|\d{1,10}|[A-Z]|)$/

const isPlainLabel = (label: string): boolean => !/[a-z0-9]{16}/.test(label) || /^[a-z-]+$/.test(label)

export function mayHoldKey(url: string): boolean {
  const { username, password, search, hash, pathname, hostname } = new URL(url)
  return (
    Boolean(username || password || search || hash) ||
    !pathname.split('/').every((segment) => plainSegment.test(segment)) ||
    !hostname.split('.').every(isPlainLabel)
  )
}
