// The parts that many commands' inputs share.
import * as z from 'zod/mini'
import { address, chainId } from '../core/schemas'
import { payloadSchema } from '../safe/hashes'
import { methodSchema } from '../safe/methods'
import { callSchema } from '../safe/transactions'
import { safeVersions } from '../safe/versions'

export const text = z.string()
export const maybeText = z.optional(text)
export const flag = z.optional(z.boolean())
export const calls = z.array(callSchema)
export const ids = z.array(text)
export const safeVersion = z.enum(safeVersions)
export const nothing = z.unknown()
export const byId = z.object({ id: text })
export const ofSafe = z.object({ safe: text })
export const pasted = z.object({ text })
export const safeRef = z.object({ chainId, safe: address })
export const signable = z.extend(safeRef, { safeVersion, payload: payloadSchema })
export const methods = z.optional(z.array(methodSchema))
export const accepted = z.optional(z.array(z.object({ proposal: text, code: text, subject: maybeText })))
