import type { Address } from 'viem'
import { unique } from '../../core/lists'
import { readAll } from '../../node/lens'
import { addressFrom } from '../../node/parties'
import type { Lookups } from '../../safe/readers/reader'
import type { Tokens } from '../../safe/tokens'
import type { Sources } from './sources'

/** Each level of calls within calls can take a round for its descriptor, and the last several for its ABI and its tokens. */
const mostRounds = 12

/** An answer if it is there. If not, `load` is started, and the bytes are read again once it has answered. */
export type Recall = <T>(key: string, load: () => Promise<T | undefined>) => T | undefined

/** What one review has learnt. Readers are pure, so whatever they need is fetched between two readings. */
export type Learner = {
  tokens: Tokens
  /** Learns of these tokens. A node that fails leaves them unknown. */
  describe(tokens: readonly Address[]): Promise<Tokens>
  /** Calls `read` until all that it looks up has been asked for. */
  read<T>(read: (lookups: Lookups, recall: Recall) => T): Promise<T>
  /** Whether something was asked for and has no answer, not even "no". */
  isLacking(): boolean
}

/** `wellKnown` answers for a token about which no node has said anything. */
export function createLearner(
  { chainId, copiedId = chainId, node, describe, onError }: Sources,
  wellKnown: Lookups['tokenAt'],
): Learner {
  const tokens: Tokens = {}
  const asked = new Map<Address, Promise<unknown>>()
  const answers = new Map<string, unknown>()
  let lacksAnswers = false

  function failed(error: unknown): undefined {
    lacksAnswers = true
    onError?.('Reading a call', error)
  }

  async function learnTokens(wanted: readonly Address[]): Promise<Tokens> {
    const fresh = unique(wanted).filter((token) => !asked.has(token))
    const asking =
      fresh.length > 0
        ? describe(fresh).then((facts) => Object.assign(tokens, facts), failed)
        : Promise.resolve()
    for (const token of fresh) asked.set(token, asking)
    await Promise.all(wanted.map((token) => asked.get(token)))
    for (const token of wanted)
      if ((!node || !(token in tokens)) && wellKnown(token)) tokens[token] ??= wellKnown(token)
    return tokens
  }

  /** One reading, and then all that it lacked. The getters of a whole batch go in one request. */
  async function readOnce<T>(
    read: (lookups: Lookups, recall: Recall) => T,
  ): Promise<{ result: T; hasLearnt: boolean }> {
    const wantedTokens = new Set<Address>()
    const loads = new Map<string, () => Promise<unknown>>()
    const getters: Parameters<typeof addressFrom>[] = []
    let gotten: Promise<(Address | undefined)[]> | undefined

    const recall: Recall = (key, load) => {
      if (!answers.has(key) && !loads.has(key)) loads.set(key, load)
      return answers.get(key) as Awaited<ReturnType<typeof load>>
    }
    const lookups: Lookups = {
      chainId: copiedId,
      tokenAt(token) {
        if (!(token in tokens)) wantedTokens.add(token)
        return tokens[token]
      },
      addressFrom(...question) {
        const key = question.join()
        const index = answers.has(key) || loads.has(key) ? -1 : getters.push(question) - 1
        return recall(key, async () => {
          lacksAnswers ||= !node
          gotten ??=
            node &&
            readAll(
              node,
              getters.map((getter) => addressFrom(...getter)),
            )
          return (await gotten)?.[index]
        })
      },
    }
    const result = read(lookups, recall)
    await Promise.all([
      learnTokens([...wantedTokens]),
      ...Array.from(loads, async ([key, load]) => answers.set(key, await load().catch(failed))),
    ])
    const hasLearnt =
      [...wantedTokens].some((token) => tokens[token]) || [...loads.keys()].some((key) => answers.get(key))
    return { result, hasLearnt }
  }

  return {
    tokens,
    describe: learnTokens,
    isLacking: () => lacksAnswers || [...asked.keys()].some((token) => !(token in tokens)),
    async read(read) {
      for (let round = 1; ; round++) {
        const { result, hasLearnt } = await readOnce(read)
        if (!hasLearnt || round === mostRounds) return result
      }
    },
  }
}
