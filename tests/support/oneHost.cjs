// Loaded before a program: any connection but to the loopback port in ONLY_PORT ends it, before a packet is sent.
const { Socket } = require('node:net')

const connect = Socket.prototype.connect
Socket.prototype.connect = function (...args) {
  const { host, port } = args.flat()[0]
  if (host === '127.0.0.1' && String(port) === process.env.ONLY_PORT) return connect.apply(this, args)
  console.error(`It tried to reach ${host}:${port}.`)
  process.exit(99)
}
