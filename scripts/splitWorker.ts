import { posix } from 'node:path'
import { normalizePath, type Plugin, type Rollup } from 'vite'
import { firstScript, laterMark, laterScript } from '../lib/worker/chunks'
import { isNeededLater } from './neededLater'

const nameOf = (id: string): string =>
  posix.relative(normalizePath(`${process.cwd()}/lib`), id).replace(/\.ts$/, '')

/** Each chunk becomes a function in one table, which `lib/worker/chunks.ts` calls. */
const packed = (chunks: Rollup.OutputChunk[]): string =>
  [
    'globalThis.workerChunks ??= {};',
    ...chunks.map(
      ({ fileName, code }) => `workerChunks["./${fileName}"] = (require, exports) => {${code}\n};`,
    ),
  ].join('\n')

/**
 * Chromium unpacks all the compiled code of a script that a worker imports, used or not. So what a wake does not need goes
 * into a second script, and every import of it from the first is deferred until it is used.
 */
export const splitWorker = (): Plugin => ({
  name: 'split-worker',
  enforce: 'pre',
  apply: ({ build }) => Boolean(build?.lib && build.lib.fileName === 'worker'),
  config({ build }) {
    if (build?.lib) build.lib.formats = ['cjs']
  },
  outputOptions: (options) => ({
    ...options,
    chunkFileNames: '[name].js',
    codeSplitting: {
      groups: [{ name: 'first', test: /entrypoints\/worker\.ts$/, priority: 1 }, { name: 'later' }],
    },
    dynamicImportInCjs: false,
    minifyInternalExports: true,
  }),
  async resolveId(source, importer, { kind }) {
    if (!importer || kind === 'dynamic-import' || !source.startsWith('.') || isNeededLater(nameOf(importer)))
      return undefined
    const id = (await this.resolve(source, importer))?.id
    if (!id || !isNeededLater(nameOf(id))) return undefined
    const fileName = `${nameOf(id).replaceAll('/', '-')}.js`
    this.emitFile({ type: 'chunk', id, fileName })
    return { id: `${laterMark}./${fileName}`, external: true, moduleSideEffects: false }
  },
  generateBundle: {
    order: 'post',
    handler(_, bundle) {
      const entry = bundle[firstScript] as Rollup.OutputChunk
      const chunks = Object.values(bundle)
        .filter((file) => file.type === 'chunk')
        .sort((a, b) => (a.fileName < b.fileName ? -1 : 1))
      // The bundler may add a chunk for its own helpers.
      const first = new Set([entry])
      for (const { imports } of first)
        for (const chunk of chunks) if (imports.includes(chunk.fileName)) first.add(chunk)
      const source = packed(chunks.filter((chunk) => !first.has(chunk)))
      entry.code = packed([...first])
      for (const chunk of chunks) if (chunk !== entry) delete bundle[chunk.fileName]
      this.emitFile({ type: 'asset', fileName: laterScript, source })
    },
  },
})
