import type { Hex } from 'viem'
import { isKind } from '../../core/errors'
import { sleep } from '../../core/time'
import { command } from '../state/worker'

const tries = 5
const pause = 300

/** The worker may die at this very moment, and the user should not have to sign again for that. */
export async function sendAnswer(call: string, signature: Hex, triesLeft = tries): Promise<void> {
  try {
    await command('answerDeviceCall', { call, signature })
  } catch (error) {
    if (!isKind(error, 'lost-contact') || triesLeft === 1) throw error
    await sleep(pause)
    await sendAnswer(call, signature, triesLeft - 1)
  }
}
