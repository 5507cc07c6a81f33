import { Check, Copy } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import { copiedFor } from '../../core/constants'
import { Button, IconButton } from './Button'

export function CopyButton({
  text,
  label,
  iconOnly,
  grow,
}: {
  text: string | (() => string)
  label: string
  iconOnly?: boolean
  grow?: boolean
}): ReactNode {
  const [outcome, setOutcome] = useState<'Copied!' | 'Could not copy'>()
  useEffect(() => {
    const timer = outcome && setTimeout(() => setOutcome(undefined), copiedFor)
    return () => clearTimeout(timer)
  }, [outcome])
  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(typeof text === 'string' ? text : text()).then(
      () => setOutcome('Copied!'),
      () => setOutcome('Could not copy'),
    )
  const icon = outcome === 'Copied!' ? <Check aria-hidden /> : <Copy aria-hidden />
  if (iconOnly)
    return (
      <IconButton label={outcome ?? label} onClick={copy}>
        {icon}
      </IconButton>
    )
  return (
    <Button grow={grow} onClick={copy}>
      {icon} {outcome ?? label}
    </Button>
  )
}
