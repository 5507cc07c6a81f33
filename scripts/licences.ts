import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Plugin } from 'vite'

/** MPL-2.0 binds only its own files, which are shipped unchanged. */
const compatible = [
  'MIT',
  'ISC',
  'Apache-2.0',
  'BSD-2-Clause',
  'BSD-3-Clause',
  '0BSD',
  'CC0-1.0',
  'Unlicense',
  'OFL-1.1',
  'MPL-2.0',
]

// The fonts and the icons are files, and so no modules.
const bundled = new Set(
  ['@fontsource-variable/inter', '@fontsource-variable/jetbrains-mono', '@web3icons/core'].map((name) =>
    join(process.cwd(), 'node_modules', name),
  ),
)

/** Notes the package of every module that ends up in the extension. */
export const collectPackages = (): Plugin => ({
  name: 'collect-packages',
  renderChunk(_code, { moduleIds }) {
    for (const id of moduleIds) {
      const folder = /^[^\0].*node_modules\/(@[^/]+\/)?[^/]+/.exec(id)?.[0]
      if (folder) bundled.add(folder)
    }
  },
})

function noticeOf(folder: string): string {
  const {
    name,
    version,
    license: given = '',
  } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
  // Old packages give it as an object.
  const license = given.type ?? given
  const file = readdirSync(folder).find((each) => /^licen[sc]e/i.test(each))
  const choices: string[] = license.replace(/[()]/g, '').split(' OR ')
  const isCompatible = choices.some((choice) =>
    choice.split(' AND ').every((part) => compatible.includes(part)),
  )
  if (!isCompatible) throw new Error(`${name} ${version} is bundled, but its licence is "${license}".`)
  return `${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), 'utf8').trim() : ''}`
}

export function writeNotices(outDir: string): void {
  writeFileSync(
    join(outDir, 'THIRD-PARTY.txt'),
    `${[...new Set([...bundled].map(noticeOf))].sort().join('\n\n----------\n\n')}\n`,
  )
}
