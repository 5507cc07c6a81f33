/** Stored values by their keys. In a write or a migration's result, `null` removes an item. */
export type Items = Record<string, unknown>

/** The part of `storage.local` and `storage.session` that the store needs. One `set` is all or nothing. */
export type Area = {
  get(keys: null): Promise<Items>
  set(items: Items): Promise<void>
  remove(keys: string[]): Promise<void>
}

export const keyOf = (table: string, id: string | number): string => `${table}/${id}`

export const removedIn = (items: Items): string[] => Object.keys(items).filter((key) => items[key] === null)
