import type { Address } from 'viem'
import { unique } from '../../core/lists'
import { readAll } from '../../node/lens'
import { addressFrom } from '../../node/parties'
import type { Lookups } from '../../safe/readers/reader'
import type { Tokens } from '../../safe/tokens'
import type { Sources } from './sources'

/** A vault's asset is a second round, and that token's decimals a third. */
const mostRounds = 4

/** What one review has learnt from the chain. */
export type Learner = {
  tokens: Tokens
  /** Learns of these tokens. A node that fails leaves them unknown. */
  describe(tokens: readonly Address[]): Promise<Tokens>
  /** Calls `read` until all that it looks up has been asked for. */
  read<T>(read: (lookups: Lookups) => T): Promise<T>
  /** Whether something was asked for and has no answer, not even "no". */
  isLacking(): boolean
}

export function createLearner({ chainId, node, describe, onError }: Sources): Learner {
  const tokens: Tokens = {}
  const asked = new Map<Address, Promise<unknown>>()
  const getters = new Map<string, Address | undefined>()
  let lacksGetters = false

  const failed = (error: unknown): undefined => void onError?.('Reading tokens', error)

  async function learnTokens(wanted: readonly Address[]): Promise<Tokens> {
    const fresh = unique(wanted).filter((token) => !asked.has(token))
    const asking =
      fresh.length > 0
        ? describe(fresh).then((facts) => Object.assign(tokens, facts), failed)
        : Promise.resolve()
    for (const token of fresh) asked.set(token, asking)
    await Promise.all(wanted.map((token) => asked.get(token)))
    return tokens
  }

  async function learnGetters(questions: [Address, string][]): Promise<void> {
    const answers =
      node &&
      (await readAll(
        node,
        questions.map((question) => addressFrom(...question)),
      ).catch(failed))
    lacksGetters ||= questions.length > 0 && !answers
    for (const [index, question] of questions.entries()) getters.set(question.join(), answers?.[index])
  }

  return {
    tokens,
    describe: learnTokens,
    isLacking: () => lacksGetters || [...asked.keys()].some((token) => !(token in tokens)),
    async read(read) {
      for (let round = 1; ; round++) {
        const [wantedTokens, wantedGetters] = [new Set<Address>(), new Map<string, [Address, string]>()]
        const result = read({
          chainId,
          tokenAt(token) {
            if (!(token in tokens)) wantedTokens.add(token)
            return tokens[token]
          },
          addressFrom(...question) {
            if (!getters.has(question.join())) wantedGetters.set(question.join(), question)
            return getters.get(question.join())
          },
        })
        await Promise.all([learnTokens([...wantedTokens]), learnGetters([...wantedGetters.values()])])
        const hasLearnt =
          [...wantedTokens].some((token) => tokens[token]) ||
          [...wantedGetters.keys()].some((key) => getters.get(key))
        if (!hasLearnt || round === mostRounds) return result
      }
    },
  }
}
