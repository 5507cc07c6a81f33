// Behaves as Rabby's background does: one account at a time, in lower case; a permission for each origin; no accounts
// while it is locked; and a window of its own, which takes the focus, for each approval. The key holder is its user.
const ports = new Set()
const permitted = new Set()
let isLocked = false

async function askHolder(call) {
  const reply = await fetch(WALLET.url, { method: 'POST', body: JSON.stringify({ id: 1, ...call }) })
  const { result, error } = await reply.json()
  if (error) throw error
  return result
}

async function inWindow(call) {
  const { id } = await chrome.windows.create({ url: 'prompt.html', type: 'popup', width: 400, height: 300 })
  try {
    return await askHolder(call)
  } finally {
    await chrome.windows.remove(id)
  }
}

function push(event, data) {
  for (const port of ports)
    if (permitted.has(port.sender.origin)) port.postMessage({ type: 'message', data: { event, data } })
}

const activeOf = (accounts) => accounts.slice(0, 1).map((account) => account.toLowerCase())
const accountsFor = async (origin) =>
  permitted.has(origin) && !isLocked ? activeOf(await askHolder({ method: 'eth_accounts', origin })) : []

async function answer({ method, params }, origin) {
  if (method === 'tabCheckin') return null
  if (method === 'rabby:getProviderConfig') return { isMetamaskMode: false }
  if (method === 'eth_accounts') return accountsFor(origin)
  if (method === 'getProviderState') {
    const chainId = await askHolder({ method: 'eth_chainId' })
    return {
      chainId,
      networkVersion: `${Number(chainId)}`,
      isUnlocked: !isLocked,
      accounts: await accountsFor(origin),
    }
  }
  if (method === 'eth_chainId' || method === 'eth_getBlockByNumber')
    return askHolder({ method, params, origin })
  if (isLocked || !permitted.has(origin)) {
    await inWindow({ method: 'eth_requestAccounts' })
    isLocked = false
    permitted.add(origin)
  }
  if (method !== 'eth_requestAccounts') return inWindow({ method, params, origin })
  const accounts = await accountsFor(origin)
  push('accountsChanged', accounts)
  return accounts
}

chrome.runtime.onConnect.addListener((port) => {
  ports.add(port)
  port.onDisconnect.addListener(() => ports.delete(port))
  port.onMessage.addListener(async ({ ident, data }) => {
    const outcome = await answer(data, port.sender.origin).then(
      (res) => ({ res }),
      (err) => ({ err }),
    )
    if (ports.has(port)) port.postMessage({ type: 'response', data: { ident, ...outcome } })
  })
})

new WebSocket(WALLET.url.replace('http', 'ws')).onmessage = ({ data }) => {
  const { name, value } = JSON.parse(data)
  if (name === 'lock') isLocked = true
  if (name === 'lock') push('accountsChanged', [])
  if (name === 'accountsChanged') push(name, activeOf(value))
  else if (name === 'chainChanged') push(name, { chain: value, networkVersion: `${Number(value)}` })
  else push(name)
}
// What the wallet remembers is in this worker's memory, so it must not sleep.
setInterval(chrome.runtime.getPlatformInfo, 20_000)
