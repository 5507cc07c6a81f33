/** All that Shards knows of time. Tests give their own. */
export type Clock = {
  now(): number
  /** Runs `task` once, after the delay. Returns the function that calls it off. */
  after(milliseconds: number, task: () => void): () => void
}

export const systemClock: Clock = {
  now: () => Date.now(),
  after(milliseconds, task) {
    const timer = setTimeout(task, milliseconds)
    return () => clearTimeout(timer)
  },
}
