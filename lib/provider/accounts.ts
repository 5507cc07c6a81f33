import { codes, failure } from '../core/errors'
import { isRecord } from '../core/json'
import { texts } from '../core/texts'
import { viewMethod } from '../protocol/page'
import { askForAddressBook, askUser } from '../wallet/requests/askUser'
import { disconnectSite } from '../wallet/sites/disconnectSite'
import { editSite, viewOf } from '../wallet/sites/sites'
import type { Context, Handlers } from './context'

const accountsOf = ({ engine, site }: Context): string[] => viewOf(engine, site()).accounts

function permissionsOf(context: Context): unknown[] {
  const { id: invoker, addressBookSince } = context.site()
  const value = accountsOf(context)
  return [
    ...(value.length > 0
      ? [
          {
            invoker,
            parentCapability: 'eth_accounts',
            caveats: [{ type: 'restrictReturnedAccounts', value }],
          },
        ]
      : []),
    ...(addressBookSince
      ? [{ invoker, parentCapability: 'requestAddressBook', date: addressBookSince, caveats: [] }]
      : []),
  ]
}

/** Takes EIP-2255's one object, and the Safe Apps provider's list of them. */
function capabilitiesIn(params: unknown[]): string[] {
  const requests = params.flat()
  const names = requests.flatMap((request) => (isRecord(request) ? Object.keys(request) : ['']))
  if (names.length === 0 || names.some((name) => name !== 'eth_accounts' && name !== 'requestAddressBook'))
    throw failure('invalid-input', texts.invalidPermissions, { code: codes.rejected })
  return names
}

export const accountHandlers: Handlers = {
  [viewMethod]: ({ engine, site }) => viewOf(engine, site()),
  eth_accounts: accountsOf,
  eth_coinbase: (context) => accountsOf(context)[0] ?? null,

  async eth_requestAccounts(context) {
    if (accountsOf(context).length === 0) await askUser(context.engine, context, { kind: 'connect' })
    return accountsOf(context)
  },

  wallet_getPermissions: permissionsOf,

  async wallet_requestPermissions(context, params) {
    const { engine, id, asker } = context
    const names = capabilitiesIn(params)
    if (names.includes('eth_accounts')) await askUser(engine, context, { kind: 'connect' })
    if (names.includes('requestAddressBook') && !context.site().addressBookSince)
      await askForAddressBook(engine, { id: `${id}:book`, asker })
    return permissionsOf(context)
  },

  async wallet_revokePermissions({ engine, asker: { origin }, site }, params) {
    const names = capabilitiesIn(params)
    if (names.includes('eth_accounts')) await disconnectSite(engine, { origin })
    if (names.includes('requestAddressBook') && site().addressBookSince)
      await editSite(engine, { origin, addressBookSince: undefined })
    return null
  },
}
