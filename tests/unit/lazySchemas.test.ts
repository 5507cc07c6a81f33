import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { build, runnerImport } from 'vite'
import { expect, test, vi } from 'vitest'
import * as z from 'zod/mini'
import { lazily } from '../../lib/core/lazily'
import { loadRows } from '../../lib/storage/loadRows'
import { lazySchemas } from '../../scripts/lazySchemas'

const config = { configFile: false, logLevel: 'silent', plugins: [lazySchemas()] } as const

test('a schema is made once, at its first use, and then serves as any other', () => {
  const make = vi.fn(() => z.object({ kind: z.literal('a'), note: lazily(() => z.optional(z.string())) }))
  const schema = lazily(make)
  const list = z.array(schema)
  expect(make).not.toHaveBeenCalled()
  expect(list.parse([{ kind: 'a', other: 1 }])).toStrictEqual([{ kind: 'a' }])
  expect(schema.safeParse({ kind: 'a', note: 1 }).error.issues[0].path).toEqual(['note'])
  expect(z.extend(schema, { size: z.number() }).safeParse({ kind: 'a' }).success).toBe(false)
  expect(z.discriminatedUnion('kind', [schema]).parse({ kind: 'a' })).toEqual({ kind: 'a' })
  expect(make).toHaveBeenCalledOnce()
})

test('the built schemas load a stored profile as the written ones do, and set the same damage aside', async () => {
  const { module } = await runnerImport<any>(resolve('lib/storage/loadRows.ts'), config)
  const items = JSON.parse(readFileSync('tests/fixtures/profile-2.json', 'utf8'))
  const { rows, repairs } = module.loadRows(items)
  expect(Object.keys(rows.proposals).length).toBeGreaterThan(0)
  expect({ rows, repairs }).toEqual({ rows: loadRows(items).rows, repairs: {} })

  const key = Object.keys(items).find((each) => each.startsWith('proposals/'))
  expect(module.loadRows({ [key]: { ...items[key], hash: '0x12' } }).repairs[key]).toBeNull()
})

test("a bundle that takes a record's rules holds none of its schemas", async () => {
  const entry = {
    name: 'entry',
    load: (id) => (id === '\0entry' ? code : undefined),
    resolveId: (id) => (id === 'entry' ? '\0entry' : undefined),
  }
  const code = `import { needsWindow } from ${JSON.stringify(resolve('lib/domain/requests.ts'))}; console.log(needsWindow)`
  const bundled = async (plugins) => {
    const { output } = (await build({
      ...config,
      plugins: [entry, ...plugins],
      build: { write: false, rollupOptions: { input: 'entry' } },
    })) as any
    return output[0].code
  }
  expect(await bundled([])).toContain('_zod')
  expect(await bundled(config.plugins)).not.toContain('_zod')
})
