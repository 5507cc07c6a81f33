import type { Chain } from '../../core/chains'
import type { chainLabels } from '../../domain/settings'

/** A network as it is typed. */
export type ChainForm = Record<keyof typeof chainLabels, string>

export const formOf = (chain: Partial<Chain>): ChainForm => ({
  name: chain.name ?? '',
  id: chain.id?.toString() ?? '',
  shortName: chain.shortName ?? '',
  currency: chain.currency?.symbol ?? '',
  rpcUrls: chain.rpcUrls?.join('\n') ?? '',
  keyedRpcUrl: chain.keyedRpcUrl ?? '',
  explorerUrl: chain.explorerUrl ?? '',
  serviceUrl: chain.serviceUrl ?? '',
})

const nodesIn = ({ rpcUrls }: ChainForm): string[] => rpcUrls.split(/\s+/).filter(Boolean)

/** One node to a line, so that an error's line is the one on the screen. */
export const tidied = (form: ChainForm): ChainForm => ({ ...form, rpcUrls: nodesIn(form).join('\n') })

/** `rest` gives what the form has no field for. The worker checks the result. */
export function chainIn(form: ChainForm, rest: Partial<Chain> & Pick<Chain, 'backend'>): Chain {
  const id = Number(form.id)
  return {
    id,
    name: form.name,
    shortName: form.shortName.trim().toLowerCase() || String(id),
    currency: { name: form.currency, decimals: 18, ...rest.currency, symbol: form.currency },
    rpcUrls: nodesIn(form),
    keyedRpcUrl: form.keyedRpcUrl.trim() || undefined,
    explorerUrl: form.explorerUrl.trim() || undefined,
    serviceUrl: form.serviceUrl.trim() || undefined,
    enabled: rest.enabled ?? true,
    backend: rest.backend,
    rehearsal: rest.rehearsal,
  }
}
