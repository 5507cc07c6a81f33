/** The part of `storage.local` and `storage.session` that the store needs. */
export type Area = {
  get(keys: null): Promise<Record<string, unknown>>
  set(items: Record<string, unknown>): Promise<void>
  remove(key: string): Promise<void>
}
