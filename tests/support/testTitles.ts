import { type ESTree, parseSync, Visitor } from 'vite'

const runs = ['each', 'runIf', 'skipIf', 'concurrent']

/** The name at the root of `test`, `test.each(…)` and the like, unless something such as `.skip` turns it off. */
function rootOf(callee: ESTree.Expression): string | undefined {
  if (callee.type === 'Identifier') return callee.name
  if (callee.type === 'CallExpression') return rootOf(callee.callee)
  if (callee.type === 'MemberExpression' && !callee.computed && runs.includes(callee.property.name))
    return rootOf(callee.object)
  return undefined
}

/** Each test's title as it is written in the source, after those of its `describe` blocks: "outer › inner". */
export function testTitles(source: string): string[] {
  const titles: string[] = []
  const blocks: { call: ESTree.CallExpression; title: string }[] = []
  new Visitor({
    CallExpression(call) {
      const [first, body] = call.arguments
      if (first?.type !== 'Literal' || typeof first.value !== 'string' || !body) return
      const root = rootOf(call.callee)
      if (root === 'describe') blocks.push({ call, title: first.value })
      if (root === 'test') titles.push([...blocks.map(({ title }) => title), first.value].join(' › '))
    },
    'CallExpression:exit'(call) {
      if (blocks.at(-1)?.call === call) blocks.pop()
    },
  }).visit(parseSync('test.ts', source).program)
  return titles
}
