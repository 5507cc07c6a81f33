export const sleep = (milliseconds: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, milliseconds))

/** For a write that records what has already happened, and so must get through a passing failure of storage. */
export async function insist<T>(work: () => Promise<T>): Promise<T> {
  for (let delay = 50; delay < 10_000; delay *= 2) {
    try {
      return await work()
    } catch {
      await sleep(delay)
    }
  }
  return work()
}

export function withDeadline<T>(work: Promise<T>, milliseconds: number, error: () => Error): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(error()), milliseconds)
    work.then(resolve, reject).finally(() => clearTimeout(timer))
  })
}

const units: [name: Intl.RelativeTimeFormatUnit, seconds: number][] = [
  ['year', 365 * 86_400],
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
]

export function timeAgo(then: number, now: number = Date.now()): string {
  const seconds = (now - then) / 1000
  const unit = units.find(([, length]) => seconds >= length)
  return unit ? new Intl.RelativeTimeFormat('en').format(-Math.floor(seconds / unit[1]), unit[0]) : 'just now'
}
