import { create } from 'zustand'

/** Whose link is on show. It is no component's state, since a draft's review gives way to its proposal's as it opens. */
export const useSharingDialog = create<{ id?: string }>(() => ({}))

export const showSharingDialog = (id: string | undefined): void => useSharingDialog.setState({ id })
