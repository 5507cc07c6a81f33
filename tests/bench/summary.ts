export type Line = { name: string; ours: number; baseline: number; target: number }

/** Of an even number it is the higher of the middle two, so a line that misses in half of its runs is not met. */
export const median = (values: number[]) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]

/** Each line as its run with the median ratio gave it, with the ratios of all its runs. */
export const summarise = (runs: Line[][]) =>
  runs[0].map((_, index) => {
    const lines = runs.map((run) => run[index])
    // A baseline that noise has brought to zero or below proves nothing, so that run counts as a miss.
    const ratios = lines.map(({ ours, baseline }) => (baseline > 0 ? ours / baseline : Infinity))
    const ratio = median(ratios)
    const line = lines[ratios.indexOf(ratio)]
    return { ...line, ratio, ratios, isMet: ratio <= line.target }
  })

const rounded = (value: number) => Number(value.toPrecision(3))

export const header =
  '| What | Ours | Baseline | Ratio | Target | Met | Spread |\n|---|---|---|---|---|---|---|'

export function rowOf({
  name,
  ours,
  baseline,
  ratio,
  ratios,
  target,
  isMet,
}: ReturnType<typeof summarise>[0]) {
  const spread = [...new Set([Math.min(...ratios), Math.max(...ratios)].map(rounded))].join(' to ')
  return `| ${[name, ...[ours, baseline, ratio].map(rounded), target, isMet ? 'yes' : 'no', spread].join(' | ')} |`
}
