// Most damaged rows are simply set aside. Without one of these, a public default would take the place of the
// user's choice, or much would be lost for one bad value.
import type * as z from 'zod/mini'
import { builtInChains } from '../core/chains'
import { asRecord, isRecord, lookUp } from '../core/json'

/** No name under .invalid can ever resolve. */
const nowhere = 'not-set.invalid'

type Salvage = {
  /** Takes the place of each field that cannot be read. Shards always stores these, so a missing one is damage too. */
  fallbacks(id: string): Record<string, unknown>
  forced?(item: Record<string, unknown>): Record<string, unknown>
}

const salvages: Record<string, Salvage> = {
  settings: {
    fallbacks: () => ({
      gatewayUrl: `https://${nowhere}/`,
      signerPage: `https://${nowhere}/`,
      relayUrl: `wss://${nowhere}/`,
      signIn: 'local',
    }),
  },
  chains: {
    fallbacks(id) {
      const {
        name = `Chain ${id}`,
        shortName = id,
        currency = { name: 'Unknown', symbol: '?', decimals: 18 },
      } = builtInChains.find((chain) => String(chain.id) === id) ?? {}
      return { name, shortName, currency, rpcUrls: [`https://${nowhere}/`], backend: 'none', enabled: false }
    },
    forced: () => ({ enabled: false }),
  },
  // One bad name must not cost the others.
  contacts: {
    fallbacks: () => ({ names: {} }),
    forced: ({ names }) => ({
      names: Object.fromEntries(
        Object.entries(asRecord(names)).filter(([, name]) => typeof name === 'string'),
      ),
    }),
  },
}

/** True for a row that its schema would take, but only by filling a gap with a public default. */
export const hasGap = (table: string, id: string, item: unknown): boolean =>
  Object.keys(lookUp(salvages, table)?.fallbacks(id) ?? {}).some(
    (field) => !isRecord(item) || item[field] == null,
  )

/** What stands in for a damaged row: every field that can still be read, and a harmless value for each other one. */
export function salvage<T>(
  table: string,
  schema: z.ZodMiniType<T>,
  id: string,
  item: unknown,
): T | undefined {
  const rule = lookUp(salvages, table)
  if (!rule) return undefined
  const base = { ...rule.fallbacks(id), id }
  const readable = Object.entries(isRecord(item) ? item : {}).filter(
    ([field, value]) => value != null && schema.safeParse({ ...base, [field]: value }).success,
  )
  return schema.safeParse({ ...base, ...Object.fromEntries(readable), ...rule.forced?.(asRecord(item)), id })
    .data
}
