import '../../lib/ui/state/connectEarly'
import { Approval } from '../../lib/ui/approval/Approval'
import { DeviceCalls } from '../../lib/ui/devices/DeviceCalls'
import { mount } from '../../lib/ui/shell/mount'

mount(
  <>
    <Approval />
    <DeviceCalls />
  </>,
)
