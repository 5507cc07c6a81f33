import { existsSync, readFileSync } from 'node:fs'

/** Outside sample files, which are no part of the project. Tests that read them are skipped where they are absent. */
export const samples = '../shared/data'
export const hasSamples = existsSync(samples)

export const readSample = (path: string) => JSON.parse(readFileSync(`${samples}/${path}`, 'utf8'))

export const expectedIn = (folder: string): [string, any][] =>
  hasSamples ? Object.entries(readSample(`${folder}/expected.json`)) : []
