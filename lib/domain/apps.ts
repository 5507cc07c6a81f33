import * as z from 'zod/mini'
import { orElse, webUrl } from '../core/schemas'

/** The browser features that an app's frame can be granted. */
export const frameFeatures = [
  'camera',
  'microphone',
  'clipboard-read',
  'clipboard-write',
  'geolocation',
  'fullscreen',
] as const

export type FrameFeature = (typeof frameFeatures)[number]

/** An app that the user has added, pinned or run. Its id is its URL. */
export const savedAppSchema = z.object({
  id: webUrl,
  name: z.string(),
  description: orElse(z.string(), ''),
  isCustom: orElse(z.boolean(), false),
  isPinned: orElse(z.boolean(), false),
  /** The user has read the notice before its first run. */
  isAccepted: orElse(z.boolean(), false),
  /** The user needs no more telling to pick Shards in the app's list of wallets. */
  isHintDismissed: z.optional(z.boolean()),
  features: orElse(z.array(z.enum(frameFeatures)), [] as FrameFeature[]),
})

export type SavedApp = z.infer<typeof savedAppSchema>

/** The app that runs in a host tab, whose id this has. */
export const appFrameSchema = z.object({ id: z.int(), origin: z.string(), safe: z.string() })
