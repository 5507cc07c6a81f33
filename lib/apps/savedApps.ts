import * as z from 'zod/mini'
import { createHttp } from '../backends/http'
import { failure, invalid, messageOf } from '../core/errors'
import { orElse, parse, webUrl } from '../core/schemas'
import { shorten } from '../core/text'
import { type SavedApp, savedAppSchema } from '../domain/apps'
import type { Removal } from '../domain/removals'
import type { Engine } from '../wallet/engine'

const manifestSchema = z.object({
  name: z.string().check(z.minLength(1)),
  description: orElse(z.string(), ''),
})

const isLoopback = (hostname: string): boolean =>
  /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/.test(hostname)

/** Plain HTTP is for this computer only: on the way, anyone could change what the app proposes. */
export function appUrl(input: string): URL {
  const text = input.trim()
  const hasScheme = /^[a-z][\w+.-]*:(?!\d)/i.test(text)
  const url = new URL(
    parse(
      webUrl,
      hasScheme ? text : `${isLoopback(text.split(/[:/]/)[0] ?? '') ? 'http' : 'https'}://${text}`,
      "The app's address",
    ),
  )
  if (url.protocol === 'http:' && !isLoopback(url.hostname))
    throw invalid('An app has to use HTTPS, unless it runs on this computer.')
  return url
}

export async function saveApp(
  { store }: Engine,
  changes: Pick<SavedApp, 'id' | 'name'> & Partial<SavedApp>,
): Promise<void> {
  await store.apps.change(changes.id, (known) => parse(savedAppSchema, { ...known, ...changes }, 'App'))
}

export const removeApp = ({ store }: Engine, { id }: { id: string }): Promise<Removal | undefined> =>
  store.commit(({ apps }) => {
    const row = apps.get(id)
    apps.remove(id)
    return row && { of: 'apps', row }
  })

/** A manifest lies beside a page such as index.html. Any other last part is a folder, even one with a dot, such as v1.2. */
const folderOf = ({ origin, pathname }: URL): string =>
  origin + pathname.replace(/[^/]*\.(x?html?|php|aspx?)$/i, '')

/** Adds an app from its manifest.json, or as a plain dapp that has none. Returns its URL. */
export async function addApp(
  engine: Engine,
  input: { url: string; withoutManifest?: boolean },
): Promise<string> {
  const url = appUrl(input.url)
  const read = async (): Promise<z.infer<typeof manifestSchema>> =>
    parse(
      manifestSchema,
      await createHttp({ name: 'The app', baseUrl: folderOf(url) })('/manifest.json'),
      'manifest.json',
    )
  const { name, description } = input.withoutManifest
    ? { name: url.host, description: '' }
    : await read().catch((error) => {
        throw failure('no-manifest', `Its manifest.json could not be read. ${messageOf(error)}`, {
          cause: error,
        })
      })
  await saveApp(engine, {
    id: url.href,
    name: shorten(name, 60),
    description: shorten(description, 200),
    isCustom: true,
  })
  return url.href
}
