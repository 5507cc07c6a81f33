// A WalletConnect relay on loopback: it keeps each topic's messages, and hands them to everyone but their sender.
import { type WebSocket, WebSocketServer } from 'ws'
import * as z from 'zod/mini'
import { serve } from './http'

type Letter = { topic: string; message: string; tag: number; sender: string; seenBy: Set<string> }

/** The project ids that it knows. Like the real one, it closes the socket on any other. */
const projects = ['test', 'phone']

const text = z.string()
const claims = z.object({ iss: text })
const rpcCall = z.object({ method: z.optional(text), params: z.optional(z.unknown()) })

/** A method that parses its parameters first. */
const taking =
  <Shape extends z.core.$ZodShape>(
    shape: Shape,
    handle: (params: z.infer<z.ZodMiniObject<Shape>>) => unknown,
  ) =>
  (params: unknown): unknown =>
    handle(z.object(shape).parse(params))

export async function startRelay(): Promise<{ url: string; close(): void }> {
  const served = await serve(() => ({ status: 404 }))
  const sockets = new WebSocketServer({ server: served.server })
  const letters: Letter[] = []
  const clients = new Map<WebSocket, { name: string; topics: Set<string> }>()
  let lastId = Date.now() * 1000

  function deliver(): void {
    for (const [socket, { name, topics }] of clients)
      for (const { topic, message, tag, sender, seenBy } of letters) {
        if (!topics.has(topic) || sender === name || seenBy.has(name)) continue
        seenBy.add(name)
        socket.send(
          JSON.stringify({
            id: ++lastId,
            jsonrpc: '2.0',
            method: 'irn_subscription',
            params: { id: topic, data: { topic, message, tag, publishedAt: Date.now() } },
          }),
        )
      }
  }

  sockets.on('connection', (socket, request) => {
    const query = new URL(request.url ?? '', served.url).searchParams
    const token = query.get('auth') ?? request.headers.authorization?.split(' ')[1]
    if (!token || !projects.includes(query.get('projectId') ?? ''))
      return socket.close(3000, 'Project not found')
    const client = {
      name: claims.parse(JSON.parse(Buffer.from(token.split('.')[1] ?? '', 'base64url').toString())).iss,
      topics: new Set<string>(),
    }
    clients.set(socket, client)
    const publish = (topic: string, message: string, tag: number) =>
      letters.push({ topic, message, tag, sender: client.name, seenBy: new Set() }) > 0
    const subscribe = (topic: string) => client.topics.add(topic) && topic
    const methods: Record<string, (params: unknown) => unknown> = {
      irn_subscribe: taking({ topic: text }, ({ topic }) => subscribe(topic)),
      irn_batchSubscribe: taking({ topics: z.array(text) }, ({ topics }) => topics.map(subscribe)),
      irn_unsubscribe: taking({ topic: text }, ({ topic }) => client.topics.delete(topic) || true),
      irn_batchFetchMessages: () => ({ messages: [], hasMore: false }),
      irn_publish: taking({ topic: text, message: text, tag: z.number() }, ({ topic, message, tag }) =>
        publish(topic, message, tag),
      ),
      wc_proposeSession: taking(
        { pairingTopic: text, sessionProposal: text },
        ({ pairingTopic, sessionProposal }) =>
          subscribe(pairingTopic) && publish(pairingTopic, sessionProposal, 1100),
      ),
      wc_approveSession: taking(
        {
          sessionTopic: text,
          pairingTopic: text,
          sessionProposalResponse: text,
          sessionSettlementRequest: text,
        },
        (params) =>
          subscribe(params.sessionTopic) &&
          publish(params.pairingTopic, params.sessionProposalResponse, 1101) &&
          publish(params.sessionTopic, params.sessionSettlementRequest, 1102),
      ),
    }
    socket.on('close', () => clients.delete(socket))
    socket.on('message', (data) => {
      // Ids are too long for a float, and have to be echoed exactly.
      const id = /"id":("[^"]*"|\d+)/.exec(String(data))?.[1]
      const { method, params } = rpcCall.parse(JSON.parse(String(data)))
      if (!method) return
      const handle = methods[method]
      if (!handle) throw new Error(`The relay has no method named ${method}.`)
      socket.send(`{"id":${id},"jsonrpc":"2.0","result":${JSON.stringify(handle(params))}}`)
      setTimeout(deliver, 10)
    })
  })

  function close(): void {
    for (const socket of sockets.clients) socket.terminate()
    served.close()
  }
  return { url: served.url.replace('http', 'ws'), close }
}
