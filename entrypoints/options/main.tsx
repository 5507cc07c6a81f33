import { DeviceCalls } from '../../lib/ui/devices/DeviceCalls'
import { Options } from '../../lib/ui/options/Options'
import { mount } from '../../lib/ui/shell/mount'

mount(
  <>
    <Options />
    <DeviceCalls />
  </>,
)
