import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http'

export type Answer = {
  status?: number
  headers?: Record<string, string>
  json?: unknown
  body?: string | Uint8Array
}
export type Asked = { method: string; url: URL; body: unknown; request: IncomingMessage }
export type Served = { url: string; server: Server; close(): void }
type Handle = (asked: Asked) => Answer | 'drop' | Promise<Answer | 'drop'>

async function respond(request: IncomingMessage, response: ServerResponse, handle: Handle): Promise<void> {
  const parts: Buffer[] = []
  for await (const part of request) parts.push(part)
  const text = Buffer.concat(parts).toString()
  const url = new URL(request.url ?? '/', `http://${request.headers.host}`)
  const answer: Answer | 'drop' =
    request.method === 'OPTIONS'
      ? { status: 204 }
      : await handle({
          method: request.method ?? 'GET',
          url,
          body: text ? JSON.parse(text) : undefined,
          request,
        })
  if (answer === 'drop') return void request.socket.destroy()
  const type = answer.json === undefined ? {} : { 'content-type': 'application/json' }
  response.writeHead(answer.status ?? 200, {
    'access-control-allow-origin': '*',
    'access-control-allow-headers': '*',
    ...type,
    ...answer.headers,
  })
  response.end(answer.json === undefined ? answer.body : JSON.stringify(answer.json))
}

/** An HTTP server on a free loopback port. */
export async function serve(handle: Handle): Promise<Served> {
  const server = createServer((request, response) =>
    respond(request, response, handle).catch((error: unknown) => {
      const message = error instanceof Error ? error.stack : String(error)
      response.writeHead(500).end(JSON.stringify({ code: 500, message }))
    }),
  )
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve))
  const bound = server.address()
  if (!bound || typeof bound === 'string') throw new Error('The server has no port.')
  const url = `http://127.0.0.1:${bound.port}`
  return { url, server, close: () => void server.close().closeAllConnections() }
}

export type RpcReply = { result?: unknown; error?: { code: number; message: string; data?: unknown } }

/** Sends one JSON-RPC call and returns the whole reply. */
export async function post(url: string, body: unknown): Promise<RpcReply> {
  return (
    await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    })
  ).json()
}
