// An ordinary browser wallet, as a page sees it: EIP-6963 and window.ethereum, in top frames only.
const listeners = []

// The methods for which Brave Wallet would show its panel.
const needsPerson = /^(eth_(requestAccounts|sign|send)|personal_|wallet_(add|switch|watch|request))/

const provider = {
  async request(call) {
    if (WALLET.refusesWhenHidden && document.hidden && needsPerson.test(call.method))
      throw Object.assign(new Error('The tab is not active'), { code: -32002 })
    // Like any wallet, it shows a site no account until that site has asked.
    if (call.method === 'eth_requestAccounts') localStorage.standInConnected = true
    if (call.method === 'eth_accounts' && !localStorage.standInConnected) return []
    const reply = await fetch(WALLET.url, {
      method: 'POST',
      body: JSON.stringify({ id: 1, ...call, origin }),
    })
    const { result, error } = await reply.json()
    if (error) throw Object.assign(new Error(error.message), error)
    return result
  },
  on(name, listener) {
    if (listeners.push({ name, listener }) > 1) return
    new WebSocket(WALLET.url.replace('http', 'ws')).onmessage = ({ data }) => {
      const event = JSON.parse(data)
      for (const entry of listeners) if (entry.name === event.name) entry.listener(event.value)
    }
  },
  removeListener() {},
  isStandIn: true,
}

const icon =
  'data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1" fill="teal"/></svg>'
const detail = { info: { uuid: crypto.randomUUID(), name: WALLET.name, rdns: WALLET.rdns, icon }, provider }
const announce = () => dispatchEvent(new CustomEvent('eip6963:announceProvider', { detail }))
addEventListener('eip6963:requestProvider', announce)
announce()
window.ethereum = provider
