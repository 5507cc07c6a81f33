import { createMemo } from '../core/memo'

const files = createMemo<Promise<unknown>>()

/** From the extension's own files. The browser fails the request for a chain that has no index. */
export const readRegistry = (path: string): Promise<unknown> =>
  files(path, () =>
    fetch(`/${path}`).then(
      (response) => response.json(),
      () => undefined,
    ),
  )
