import type { ReactNode } from 'react'
import { CopyButton } from '../kit/Copy'
import { TextArea } from '../kit/Field'
import { Arrival } from '../welcome/Arrival'

export const ProofLink = ({ link }: { link: string }): ReactNode => (
  <Arrival>
    <TextArea
      label="Your proof"
      hint="Send it to the owner who proposes the change. It holds no secret, and it counts for that one Safe on this network."
      rows={3}
      readOnly
      value={link}
      onChange={() => {}}
    />
    <CopyButton text={link} label="Copy the proof" />
  </Arrival>
)
