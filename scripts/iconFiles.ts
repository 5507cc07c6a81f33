import { builtInChains } from '../lib/core/chains'
import { isDefined, unique } from '../lib/core/lists'
import { assetIcon, networkIcon } from '../lib/domain/icons'
import { wellKnownTokens } from '../lib/domain/wellKnownTokens'

/** Every picture that a screen can ask for, by its path in the package. */
export function iconFiles(): Promise<[path: string, svg: string][]> {
  const paths = builtInChains.flatMap(({ id }) => [
    networkIcon(id),
    assetIcon(id, undefined),
    ...(wellKnownTokens[id] ?? []).map(([token]) => assetIcon(id, token)),
  ])
  return Promise.all(
    unique(paths.filter(isDefined)).map(async (path): Promise<[string, string]> => {
      const [, kind, file] = path.split('/')
      return [
        path,
        (await import(/* @vite-ignore */ `@web3icons/core/svgs/${kind}/background/${file}.js`)).default,
      ]
    }),
  )
}
