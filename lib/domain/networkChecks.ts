import type { Chain } from '../core/chains'

/** What one host of a new network said. `unknown` means that it gave no answer, which proves nothing. */
export type Finding = { subject: string; standing: 'works' | 'fails' | 'unknown'; text: string }

export type AddedNetwork = { chain: Chain; findings: Finding[] }
