import type { ReactNode } from 'react'
import { frameFeatures, type SavedApp } from '../../domain/apps'
import { Dialog } from '../kit/Dialog'
import { Checkbox } from '../kit/Field'
import { perform } from '../state/worker'

export function FeaturesDialog({ app, onClose }: { app: SavedApp; onClose(): void }): ReactNode {
  return (
    <Dialog title="What this app may use" onClose={onClose}>
      <p className="muted">A change reloads the app.</p>
      {frameFeatures.map((feature) => (
        <Checkbox
          key={feature}
          label={feature}
          checked={app.features.includes(feature)}
          onChange={(isOn) =>
            perform('saveApp', {
              ...app,
              features: frameFeatures.filter((each) =>
                each === feature ? isOn : app.features.includes(each),
              ),
            })
          }
        />
      ))}
    </Dialog>
  )
}
