/** Extension storage in memory. Like the browser's, it keeps JSON alone. */
export function memoryArea(initial: Record<string, unknown> = {}) {
  const area = {
    items: structuredClone(initial),
    /** Runs before each write, and may throw or never return. */
    beforeWrite: undefined as (() => unknown) | undefined,
    get: async () => structuredClone(area.items),
    async set(items: Record<string, unknown>) {
      await area.beforeWrite?.()
      Object.assign(area.items, JSON.parse(JSON.stringify(items)))
    },
    async remove(keys: string[]) {
      await area.beforeWrite?.()
      for (const key of keys) delete area.items[key]
    },
  }
  return area
}
