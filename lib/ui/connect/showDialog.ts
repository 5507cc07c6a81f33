import { create } from 'zustand'

export type OpenDialog = { name: 'connect' } | { name: 'account' | 'network'; connection: string }

export const useWalletDialog = create<{ open?: OpenDialog }>(() => ({}))

export const showDialog = (open: OpenDialog | undefined): void => useWalletDialog.setState({ open })
