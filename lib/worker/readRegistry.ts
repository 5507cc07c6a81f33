import { createMemo } from '../core/memo'
import { workerScope } from './events'

workerScope.registryFiles ??= createMemo()
const files = workerScope.registryFiles

/** From the extension's own files. For a chain that has no index, Chromium fails the request and Firefox its body. */
export const readRegistry = (path: string): Promise<unknown> =>
  files(path, () =>
    fetch(`/${path}`)
      .then((response) => response.json())
      .catch(() => undefined),
  )
