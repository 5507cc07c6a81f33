import type { WalletId } from '../../domain/signers'

export type Step =
  | { name: 'NONE' | 'LEARN_COMPACT' | 'GET' }
  | {
      name: 'CONNECT' | 'DOWNLOAD_OPTIONS' | 'DOWNLOAD' | 'INSTRUCTIONS_MOBILE' | 'INSTRUCTIONS_EXTENSION'
      wallet: WalletId
    }

export type Guide = {
  goTo(step: Step): void
  connect(wallet: WalletId, how?: { byPhone?: boolean; rdns?: string; url?: string }): void
  retry(): void
}
