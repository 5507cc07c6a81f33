import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, mkdtempSync, renameSync, rmSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'

/** The commit that wrote format 1 of the stored data. */
const commit = 'e4eb4b2'

export function hasReleasedCommit() {
  try {
    execFileSync('git', ['cat-file', '-e', `${commit}^{commit}`], { stdio: 'ignore' })
    return true
  } catch {
    return false
  }
}

/** The extension as that commit builds it. Returns its folder. */
export function releasedBuild() {
  const built = resolve(`.cache/build-${commit}`)
  if (existsSync(built)) return built
  const source = mkdtempSync(join(tmpdir(), 'shards-released-'))
  execFileSync('tar', ['-x', '-C', source], {
    input: execFileSync('git', ['archive', commit], { maxBuffer: 1e8 }),
  })
  symlinkSync(resolve('node_modules'), join(source, 'node_modules'))
  execFileSync(process.execPath, [resolve('node_modules/wxt/bin/wxt.mjs'), 'build'], {
    cwd: source,
    stdio: 'ignore',
  })
  cpSync(join(source, '.output/chrome-mv3'), `${built}.${process.pid}`, { recursive: true })
  renameSync(`${built}.${process.pid}`, built)
  rmSync(source, { recursive: true })
  return built
}
