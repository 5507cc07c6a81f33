/** DOM events between the signer tab's two worlds. */
export const toWalletsEvent = 'shards:wallet-call'
export const fromWalletsEvent = 'shards:wallet-reply'
