import { invalid } from '../core/errors'
import { quote } from '../core/text'

/** A row of accounts. `pathAt` gives nothing past its end. */
export type Scheme = { name: string; pathAt(index: number): string | undefined }

export const schemeOf = (name: string, pattern: string): Scheme => ({
  name: `${name}: ${pattern.replace('*', 'x')}`,
  pathAt: (index) => pattern.replace('*', String(index)),
})

export const usualSchemes = {
  standard: schemeOf('Standard', "m/44'/60'/0'/0/*"),
  ledgerLive: schemeOf('Ledger Live', "m/44'/60'/*'/0/0"),
  legacy: schemeOf('Ledger legacy', "m/44'/60'/0'/*"),
}

const hardened = 2 ** 31

export const indexesOf = (path: string): number[] =>
  path
    .split('/')
    .slice(1)
    .map((step) => Number.parseInt(step, 10) + (step.endsWith("'") ? hardened : 0))

/** Takes a path as people type or paste it: with or without "m/", and with any of the marks for a hardened step. */
export function readPath(text: string): string {
  const steps = text
    .replace(/\s/g, '')
    .replace(/[hH’‘′`]/g, "'")
    .replace(/^m?\//i, '')
    .split('/')
  if (
    steps.length > 10 ||
    !steps.every((step) => /^\d+'?$/.test(step) && Number.parseInt(step, 10) < hardened)
  )
    throw invalid(`${quote(text)} is not a derivation path such as m/44'/60'/0'/0/7.`)
  return ['m', ...steps.map((step) => step.replace(/^0+(?=\d)/, ''))].join('/')
}
