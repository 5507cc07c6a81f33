import { resolve } from 'node:path'
import { type ESTree, normalizePath, type Plugin } from 'vite'

const lib = normalizePath(resolve('lib'))

/** Our own functions that make a schema. */
const helpers = ['asList', 'blankOr', 'maybe', 'orElse', 'pageOf', 'refined']

const nameOf = (node: ESTree.Node): string => (node.type === 'Identifier' ? node.name : '')

const makesSchema = ({ callee }: ESTree.CallExpression): boolean =>
  callee.type === 'MemberExpression'
    ? nameOf(callee.object) === 'z' || nameOf(callee.property) === 'check'
    : helpers.includes(nameOf(callee))

/** The outermost calls that make a schema as their file loads, in the order of the text. */
function schemasIn(node: unknown): ESTree.Span[] {
  if (typeof node !== 'object' || node === null) return []
  const each = node as ESTree.Node
  if (each.type === 'CallExpression' && makesSchema(each)) return [each]
  return /Function|Class/.test(each.type) ? [] : Object.values(node).flatMap(schemasIn)
}

/**
 * A schema is written beside its record's rules, and the worker has over a thousand. The build has each made at its first
 * use, so a wake pays only for those that it needs, and a window that needs none holds none.
 */
export const lazySchemas = (): Plugin => ({
  name: 'lazy-schemas',
  transform(code, id) {
    const schemas = id.startsWith(lib) && code.includes('zod/mini') ? schemasIn(this.parse(code)) : []
    if (schemas.length === 0) return undefined
    const wrapped = schemas.reduceRight(
      (text, { start, end }) =>
        `${text.slice(0, start)}/* @__PURE__ */ lazily(() => ${text.slice(start, end)})${text.slice(end)}`,
      code,
    )
    // No line moves, so the source map still holds.
    return {
      code: `${wrapped}\nimport { lazily } from ${JSON.stringify(`${lib}/core/lazily.ts`)}`,
      map: null,
    }
  },
})
