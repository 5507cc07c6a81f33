import { CodedError, codes } from '../../lib/core/errors'
import { damaged } from './damaged'
import { hostile } from './hostile'
import { type Input, openReaders } from './readers'

export type Report = { begins: string } | { ends: string; reader: string }

const tell = (report: Report) => new Promise((resolve) => process.send?.(report, resolve))

const mode = process.argv[2]
if (mode === 'hang' || mode === 'hoard') {
  await tell({ begins: mode })
  for (const hoard = []; ; ) if (mode === 'hoard') hoard.push(new Array(100_000).fill(0))
}

const readers = await openReaders()
const runs = process.env.FUZZ_RUNS
const inputs: Iterable<Input> =
  mode === 'protocols'
    ? (await import('./protocols')).protocolInputs(Number(runs ?? 2500))
    : mode === 'hostile'
      ? hostile({ withFiles: Boolean(runs) })
      : damaged(Number(runs ?? 4000))
for (const { name, reader, text } of inputs) {
  await tell({ begins: name })

  const ends = await Promise.resolve(text)
    .then(readers[reader])
    .then(
      () => 'read',
      (error) =>
        error instanceof CodedError && error.code !== codes.internal
          ? 'refused'
          : String(error?.stack ?? error).slice(0, 400),
    )

  await tell({ ends, reader })
}
process.exit(0)
