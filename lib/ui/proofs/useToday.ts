import { useState } from 'react'
import { dateAt } from '../../safe/keyProof'

/** As of the screen's opening, so that the text which is shown is the one that is signed, also at midnight. */
export const useToday = (): string => useState(() => dateAt(Date.now()))[0]
