import { ownReaders, standardReaders } from '../../safe/readers/builtIn'
import type { Reader } from '../../safe/readers/reader'
import type { Recall } from './learn'
import type { Sources, Subject } from './sources'

/** In order of trust. */
export const readersFor = (_sources: Sources, _subject: Subject, _recall: Recall): Reader[] => [
  ...ownReaders,
  ...standardReaders,
]
